// Lists what the oldest browsers in package.json's `browserslist` lack, by MDN's data.
import { createRequire } from "node:module";
import browserslist from "browserslist";

const { api, css, javascript, webassembly } = createRequire(import.meta.url)("@mdn/browser-compat-data");
const MDN_NAMES = { ios_saf: "safari_ios" };

export const browsers = browserslist();

/** Is a feature missing from any of the browsers? One behind a flag or a prefix is. */
function isTooNew({ __compat: feature }) {
  return browsers.some((browser) => {
    const [name, version] = browser.split(" ");
    const isPresent = ({ version_added: added, version_removed: removed, flags, prefix, alternative_name: alias }) =>
      added && !flags && !prefix && !alias &&
      parseFloat(added.replace("≤", "")) <= parseFloat(version) &&
      !(parseFloat(removed) <= parseFloat(version));
    return ![feature.support[MDN_NAMES[name] ?? name]].flat().some(isPresent);
  });
}

const partsOf = (group) => Object.entries(group).filter(([name]) => name !== "__compat");
const tooNewIn = (group) => partsOf(group).filter(([, part]) => part.__compat && isTooNew(part)).map(([name]) => name);
const allPartsOf = (group) => partsOf(group).flatMap((part) => [part, ...allPartsOf(part[1])]);

/** Keeps the names that are too new wherever they occur, since a linter cannot tell which is meant. */
function tooNewEverywhere(parts) {
  const old = new Set(parts.filter(([, part]) => part.__compat && !isTooNew(part)).map(([name]) => name));
  return [...new Set(parts.map(([name]) => name))].filter((name) => !old.has(name));
}

export const cssFunctions = tooNewEverywhere(allPartsOf(css.types)).filter((name) => /^[a-z-]+$/.test(name));
export const cssKeywords = Object.fromEntries(partsOf(css.properties).map(([name, values]) => [name, tooNewIn(values)]));
export const lacksNesting = isTooNew(css.selectors.nesting);
export const lacksRelativeColours = isTooNew(css.types.color.rgb.relative_syntax);

const interfaces = { ...api, ...javascript.builtins, WebAssembly: webassembly.api };
const oldInterfaces = partsOf(interfaces).filter(([, each]) => !isTooNew(each));
const isIdentifier = (name) => /^[A-Za-z][A-Za-z0-9]*$/.test(name);

export const globals = [...new Set([...tooNewIn(interfaces), ...tooNewIn(api.Window)])].filter(isIdentifier);
export const members = tooNewEverywhere(oldInterfaces.flatMap(([, each]) => partsOf(each))).filter(isIdentifier);
const lacking = [
  ...oldInterfaces.map(([object, each]) => [object, tooNewIn(each)]),
  ["navigator", tooNewIn(api.Navigator)],
  ["document", tooNewIn(api.Document)],
  ["window", globals],
  ["globalThis", globals],
];
/** Such as `navigator.gpu`, or `URL.canParse_static`, as MDN marks a web API's static method. */
export const qualifiedMembers = [
  ...new Set(lacking.flatMap(([object, names]) => names.map((name) => `${object}.${name}`))),
];

import { browsers, cssFunctions, cssKeywords, lacksNesting, lacksRelativeColours } from "./floor.mjs";

// A browser that ignores one of these shows the same page, a little less polished.
const OPTIONAL = [
  "at-rules.media.scripting",
  "at-rules.page",
  "at-rules.page.size",
  "properties.accent-color",
  "properties.break-after",
  "properties.contain-intrinsic-height",
  "properties.content-visibility",
  "properties.cursor",
  "properties.field-sizing",
  "properties.forced-color-adjust",
  "properties.print-color-adjust",
  "properties.resize",
];

const anyOf = (words) => new RegExp(`(?<![\\w-])(${words.join("|")})(?![\\w-])`);
const keywords = Object.entries(cssKeywords).filter(
  ([name, words]) => words.length && !OPTIONAL.includes(`properties.${name}`),
);

export default {
  plugins: ["stylelint-browser-compat"],
  reportNeedlessDisables: true,
  reportDescriptionlessDisables: true,
  rules: {
    "plugin/browser-compat": [true, { browserslist: browsers, allow: { features: OPTIONAL } }],
    // The plugin sees properties, selectors, units and at-rules. These see the rest.
    "function-disallowed-list": cssFunctions,
    "declaration-property-value-disallowed-list": {
      ...Object.fromEntries(keywords.map(([name, words]) => [name, [anyOf(words)]])),
      "/.*/": lacksRelativeColours ? [/\(\s*from\s/] : [],
    },
    "max-nesting-depth": lacksNesting ? 0 : null,
  },
};

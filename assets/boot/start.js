// The first module of the page. Importing PyScript runs py/main.py.
import { hooks } from "pyscript/core.js";
import { Idiomorph } from "idiomorph.js";
// Imported here so that they compile alongside PyScript, not one after another.
import "pyodide/pyodide.mjs";
import "pyodide/pyodide.asm.mjs";

// Called for each node, which is too often to go through Python.
const callbacks = { beforeNodeMorphed: (shown, wanted) => !shown.isEqualNode(wanted) };
const parser = document.createElement("template");
boot.morph = (shown, html, ignoreActiveValue) => {
  parser.innerHTML = html;
  const wanted = parser.content.firstChild;
  wanted.remove();
  Idiomorph.morph(shown, wanted, { callbacks, ignoreActiveValue });
};

// The page's policy lets only a module import another.
let late;
boot.loadLate = (then) => void (late ??= boot.unpackLate().then((url) => import(url))).then(then);

// Python and a tabletop's adapter speak JSON, and neither is called in the middle of the other.
boot.hearTabletop = (then) =>
  toubanTabletop.listen((news) => queueMicrotask(() => then(JSON.stringify(news))));
boot.askTabletop = (method, argument, then) =>
  void Promise.resolve()
    .then(async () => ({ value: await toubanTabletop[method](JSON.parse(argument)) }))
    .catch((error) => ({
      failure: typeof error?.cause === "string" ? error : { cause: "missing", detail: `${error}` },
    }))
    .then((answer) => then(JSON.stringify(answer)));

// A promise that reached Python would load asyncio, which takes longer than a click may.
boot.copy = (text, refused) => void navigator.clipboard.writeText(text).catch(refused);

// PyScript prepares hooks for workers with eval, which the page's policy forbids.
for (const callbacks of Object.values(hooks.worker)) callbacks.clear();

hooks.main.onReady.add(async ({ interpreter, io }) => {
  hooks.main.onReady.clear();
  const site = interpreter.pyimport("sitecustomize");
  site.before_main();
  addEventListener("py:all-done", () => site.after_main());
  io.stderr = (output) => {
    console.error(output);
    if (output instanceof Error) boot.fail(output);
  };
  await saves.ready;
});

// Runs compiler.py on Pyodide: node compiler.mjs PYODIDE_FOLDER STDLIB_ZIP < request > answer
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { pathToFileURL } from "node:url";

const [indexURL, stdLibURL] = process.argv.slice(2);
const request = await text(process.stdin);
const { loadPyodide } = await import(pathToFileURL(join(indexURL, "pyodide.mjs")));
// Column numbers for tracebacks would make the bytecode a fifth larger.
const pyodide = await loadPyodide({ indexURL, stdLibURL, env: { PYTHONNODEBUGRANGES: "1" } });
pyodide.runPython(readFileSync(new URL("compiler.py", import.meta.url), "utf8"));
process.stdout.write(pyodide.globals.get("answer")(request));

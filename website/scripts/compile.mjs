// node compile.mjs ZIP PLACE OUT: byte-compile the Python in a zip, with the Python that will run it.
// Compiling in the reader's browser would take most of the time to the first verdict.

import { readFileSync, writeFileSync } from "node:fs";
import { loadPyodide } from "pyodide";

const [sources, place, compiled] = process.argv.slice(2);
const pyodide = await loadPyodide();
pyodide.FS.writeFile("/tmp/sources.zip", readFileSync(sources));
pyodide.runPython(readFileSync(new URL("compile.py", import.meta.url), "utf8"));
pyodide.globals.get("compile_zip")("/tmp/sources.zip", place, "/tmp/compiled.zip");
writeFileSync(compiled, pyodide.FS.readFile("/tmp/compiled.zip"));

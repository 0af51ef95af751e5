// Runs Python off the page's thread, so that the page stays alive and can end it.

import { loadPyodide } from "pyodide";
import createPyodideModule from "pyodide/pyodide.asm.mjs";
import { checker, memoryOf } from "./python.mjs";

const ARCHIVES = ["libraries.zip", "package.zip"];
const MOST_BYTES_TO_KEEP = 300e6; // only the end of the worker gives memory back

async function fetched(name) {
  const reply = await fetch(new URL(name, import.meta.url));
  if (!reply.ok) throw new Error(`${name}: ${reply.status} ${reply.statusText}`);
  return reply.arrayBuffer();
}

// Pyodide only logs a failure to fetch or compile its WebAssembly, and then waits for ever.
const brokenDown = new Promise((_, reject) => {
  const { instantiateStreaming } = WebAssembly;
  WebAssembly.instantiateStreaming = (...given) => instantiateStreaming(...given).catch(reject);
});

async function started() {
  const indexURL = new URL(".", import.meta.url).href;
  const steps = [loadPyodide({ indexURL, createPyodideModule }), ...ARCHIVES.map(fetched)];
  let done = 0;
  const count = () => postMessage({ loaded: ++done / (steps.length + 1) });
  const [pyodide, ...archives] = await Promise.all(steps.map((step) => step.finally(count)));
  return { pyodide, check: checker(pyodide, archives, () => postMessage({})) };
}

const report = (error) => postMessage({ failure: error.message });
const starting = Promise.race([started(), brokenDown]);
starting.catch(report); // it can fail before any request has come

onmessage = async ({ data: request }) => {
  try {
    const { pyodide, check } = await starting;
    postMessage({ loaded: 1 });
    const { changed, ...reply } = check(request);
    postMessage({ reply, isSpent: changed.length > 0 || memoryOf(pyodide) > MOST_BYTES_TO_KEEP });
  } catch (error) {
    report(error);
  }
};

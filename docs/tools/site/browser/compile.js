// Runs compile_at_build.py in the page's own Python. python.py gives the folder to work in.

import { readFileSync } from "node:fs";

import { loadPyodide } from "pyodide";

const [folder, script, ...modules] = process.argv.slice(2);
const pyodide = await loadPyodide({
  env: { PYTHONPATH: "/libraries:/checkout", MODULES: modules.join(" ") },
});
for (const name of ["libraries", "checkout", "stdlib"]) pyodide.mountNodeFS(`/${name}`, `${folder}/${name}`);
pyodide.registerJsModule("host", { addressOf: () => 0 });
try {
  pyodide.runPython(readFileSync(script, "utf8"));
} catch (error) {
  console.error(String(error)); // Node would print all of Pyodide's source
  process.exit(1);
}

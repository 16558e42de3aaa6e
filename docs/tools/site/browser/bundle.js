// Joins each script with what it imports. runtime.py writes settings.json, and runs this.

import { readFileSync, writeFileSync } from "node:fs";

import { build } from "esbuild";

const { static: folder, constants } = JSON.parse(readFileSync("settings.json", "utf8"));
const shared = {
  bundle: true,
  minify: true,
  metafile: true,
  external: ["node:*", "ws"],
  define: Object.fromEntries(Object.entries(constants).map(([name, value]) => [name, JSON.stringify(value)])),
};

const entryPoints = { lab: "lab/lab.js", worker: "worker/worker.js" };
const results = [
  await build({ ...shared, entryPoints: ["notes.js"], outdir: folder }),
  await build({ ...shared, entryPoints, outdir: `${folder}/run`, format: "esm" }),
];

// For the page of licences.
writeFileSync(
  "bundled.json",
  JSON.stringify(results.flatMap((result) => Object.keys(result.metafile.inputs))),
);

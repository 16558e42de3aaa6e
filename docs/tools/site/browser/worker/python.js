// Starting Python, and putting it back as it was before each run.

import { loadPyodide } from "pyodide";
import createPyodideModule from "pyodide/pyodide.asm.mjs";

import { CHECKOUT, LIBRARIES, removeFiles, unpack } from "./files.js";
import { host } from "./host.js";
import { listenTo, post } from "./output.js";
import { fetchFile, fetchNow, site } from "./site.js";
import { Snapshot } from "./snapshot.js";
import * as webgl from "./webgl.js";

const TOTAL = Object.values(DOWNLOADS).reduce((sum, size) => sum + size);
const DOWNLOADING = 0.6; // its share of the progress bar
let received = 0;

/** @param {string} name */
async function download(name) {
  const counter = new TransformStream({
    transform(chunk, controller) {
      received += chunk.length;
      const words = `Fetching Python: ${Math.round(received / 1e6)} of ${Math.round(TOTAL / 1e6)} MB`;
      post({ type: "progress", share: (DOWNLOADING * received) / TOTAL, words });
      controller.enqueue(chunk);
    },
  });
  const { body } = await fetchFile(name);
  return new Uint8Array(await new Response(body?.pipeThrough(counter)).arrayBuffer());
}

/** @param {Map<string, Uint8Array<ArrayBuffer>>} downloads */
async function startPyodide(downloads) {
  // After a reset, whatever a run's objects pointed to is gone, so nothing may free it later.
  FinalizationRegistry.prototype.register = () => {};
  if (!site.canWait) Reflect.deleteProperty(WebAssembly, "Suspending");

  // Pyodide fetches its own files. It gets these, so that no host need know WebAssembly's media type.
  const realFetch = fetch;
  self.fetch = async (address) => {
    const body = downloads.get(String(address).replace(site.address, ""));
    return new Response(body, { headers: { "Content-Type": "application/wasm" } });
  };
  const env = { PYTHONUNBUFFERED: "1", PYTHONPATH: `${LIBRARIES}:${CHECKOUT}` };
  const pyodide = await loadPyodide({ indexURL: site.address, createPyodideModule, env });
  self.fetch = realFetch;
  return pyodide;
}

export class Python {
  static async load() {
    const downloads = new Map();
    await Promise.all(Object.keys(DOWNLOADS).map(async (name) => downloads.set(name, await download(name))));
    post({ type: "progress", share: 0.7, words: "Starting Python…" });
    const pyodide = await startPyodide(downloads);
    post({ type: "progress", share: 0.85, words: "Loading numpy and PyOpenGL…" });
    unpack(pyodide.FS, downloads.get("libraries.zip"), LIBRARIES);
    unpack(pyodide.FS, downloads.get("checkout.zip"), CHECKOUT);
    return new Python(pyodide);
  }

  /** @param {any} pyodide */
  constructor(pyodide) {
    this.files = pyodide.FS;
    /** The libraries' modules that the last run imported, and that the snapshot lacks. @type {string[]} */
    this.imported = [];
    listenTo(pyodide);
    webgl.connect(pyodide._module);
    const install = (/** @type {string} */ name) => unpack(this.files, fetchNow(name), LIBRARIES);
    pyodide.registerJsModule("host", { ...host, install, canWait: site.canWait });
    pyodide.pyimport("importlib").invalidate_caches(); // the libraries came after Python started
    const page = pyodide.pyimport("page");
    this.startJob = page.start;
    this.importAll = page.import_all;
    this.snapshot = new Snapshot(pyodide._module);
  }

  reset() {
    webgl.closeWindow();
    this.snapshot.restore();
    removeFiles(this.files);
    if (this.imported.length) {
      this.importAll(this.imported.splice(0).join(" "));
      this.snapshot.take();
    }
  }

  /**
   * @param {object} job
   * @returns {Promise<RunResult>}
   */
  async start(job) {
    const text = JSON.stringify(job);
    const answer = JSON.parse(site.canWait ? await this.startJob.callPromising(text) : this.startJob(text));
    this.imported = answer.imported;
    return answer.result;
  }
}

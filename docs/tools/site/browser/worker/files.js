// Python's files: the libraries, the checkout, and the program's own folder.

import { unzipSync } from "fflate";

export const LIBRARIES = "/libraries";
export const CHECKOUT = "/checkout";
const WORK = "/work";

/** The texts that edits to the core have replaced. @type {Record<string, string>} */
const originals = {};

/**
 * @param {any} files Emscripten's file system
 * @param {string} path
 * @param {string | Uint8Array} content
 */
function write(files, path, content) {
  files.mkdirTree(path.slice(0, path.lastIndexOf("/")));
  files.writeFile(path, content, { canOwn: true });
}

/**
 * @param {any} files
 * @param {Uint8Array} zip
 * @param {string} folder
 */
export function unpack(files, zip, folder) {
  for (const [name, content] of Object.entries(unzipSync(zip))) write(files, `${folder}/${name}`, content);
}

/**
 * @param {any} files
 * @param {string} folder
 */
function empty(files, folder) {
  for (const name of files.readdir(folder)) {
    if (name === "." || name === "..") continue;
    const path = `${folder}/${name}`;
    if (files.isDir(files.lstat(path).mode)) {
      empty(files, path);
      files.rmdir(path);
    } else {
      files.unlink(path);
    }
  }
}

/**
 * Put the request's files in the program's folder, and its edits in the core.
 * @param {any} files
 * @param {RunRequest} request
 * @returns {Promise<Record<string, string>>} What the edited files of the core were.
 */
export async function placeFiles(files, request) {
  for (const [name, content] of Object.entries(request.files)) {
    write(
      files,
      `${WORK}/${name}`,
      typeof content === "string" ? content : new Uint8Array(await content.arrayBuffer()),
    );
  }
  for (const [name, text] of Object.entries(request.core)) {
    originals[name] ??= files.readFile(`${CHECKOUT}/${name}`, { encoding: "utf8" });
    write(files, `${CHECKOUT}/${name}`, text);
  }
  return originals;
}

/**
 * Undo that, and remove whatever the program wrote.
 * @param {any} files
 */
export function removeFiles(files) {
  files.chdir("/");
  files.mkdirTree(WORK);
  for (const folder of [WORK, "/tmp", "/home/pyodide"]) empty(files, folder);
  for (const [name, text] of Object.entries(originals)) write(files, `${CHECKOUT}/${name}`, text);
}

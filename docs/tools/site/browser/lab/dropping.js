// Files, folders and zips that a reader drops on the page or chooses.

import { checkSize, contentOf, isWanted, unzip } from "../work/zips.js";

/**
 * @typedef {{ path: string, content: Content, time: number }} Dropped
 * @typedef {[string, File]} Chosen A path, and the file there.
 */

/**
 * @param {FileSystemEntry} entry
 * @param {Chosen[]} found
 */
async function collect(entry, found) {
  const path = entry.fullPath.slice(1);
  if (!isWanted(path)) return;
  if (entry.isFile) {
    const file = /** @type {FileSystemFileEntry} */ (entry);
    found.push([path, await new Promise((resolve, reject) => file.file(resolve, reject))]);
    checkSize(found.length, 0);
    return;
  }
  const reader = /** @type {FileSystemDirectoryEntry} */ (entry).createReader();
  for (;;) {
    /** @type {FileSystemEntry[]} */
    const batch = await new Promise((resolve, reject) => reader.readEntries(resolve, reject));
    if (!batch.length) return;
    for (const child of batch) await collect(child, found);
  }
}

/** @param {DataTransfer} transfer */
async function dropped(transfer) {
  // The browser empties the list as soon as this waits.
  const items = [...transfer.items].map((item) => item.webkitGetAsEntry() ?? item.getAsFile());
  /** @type {Chosen[]} */
  const found = [];
  for (const item of items) {
    if (item instanceof File) found.push([item.name, item]);
    else if (item) await collect(item, found);
  }
  return found;
}

/**
 * @param {File[]} files From an <input>.
 * @returns {Chosen[]}
 */
export function chosen(files) {
  return files.map((file) => [file.webkitRelativePath || file.name, file]);
}

/**
 * A zip that is given by itself is unpacked.
 * @param {Chosen[]} files
 * @returns {Promise<Dropped[]>}
 */
export async function read(files) {
  const wanted = files.filter(([path]) => isWanted(path));
  checkSize(
    wanted.length,
    wanted.reduce((sum, [, file]) => sum + file.size, 0),
  );
  const found = [];
  for (const [name, file] of wanted) {
    const blobs = /^[^/]*\.zip$/i.test(name) ? await unzip(file) : new Map([[name, file]]);
    for (const [path, blob] of blobs) {
      found.push({ path: path.normalize(), content: await contentOf(path, blob), time: file.lastModified });
    }
  }
  return found;
}

/**
 * @param {HTMLElement} target
 * @param {(files: Promise<Chosen[]>) => unknown} onDrop
 */
export function acceptDrops(target, onDrop) {
  /** @param {DragEvent} event */
  function handle(event) {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    event.stopPropagation(); // or the editor would paste the file into the code
    target.classList.toggle("dropping", event.type === "dragover");
    if (event.type === "drop") onDrop(dropped(event.dataTransfer));
  }

  for (const type of /** @type {const} */ (["dragover", "dragleave", "drop"])) {
    target.addEventListener(type, handle, { capture: true });
  }
}

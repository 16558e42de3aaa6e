// Files in and out of zips.

import { unzipSync, zipSync } from "fflate";

const LARGEST = 200_000_000; // bytes, of all that is added at once
const MOST_FILES = 2000;
const LARGEST_TEXT = 1_000_000;
const TEXT = /\.(py|glsl|vert|frag|geom|vs|fs|vsh|fsh|shader|txt|md|toml|json|csv|mtl)$/i;
const NOT_WORK = /(^|\/)(\.[^/]*|__pycache__|__MACOSX|venv|site-packages|node_modules)(\/|$)/;

/** @param {string} path */
export function isWanted(path) {
  return !NOT_WORK.test(path);
}

/**
 * @param {number} count
 * @param {number} bytes
 */
export function checkSize(count, bytes) {
  if (count > MOST_FILES || bytes > LARGEST) {
    throw new Error(`That is over the limit of ${MOST_FILES} files, or of ${LARGEST / 1e6} MB.`);
  }
}

/**
 * Source code becomes text, so that it can be edited.
 * @param {string} path
 * @param {Blob} blob
 * @returns {Promise<Content>}
 */
export async function contentOf(path, blob) {
  const bytes = await blob.arrayBuffer(); // a copy, since the file on the disk may change
  try {
    const isText = TEXT.test(path) && blob.size <= LARGEST_TEXT;
    if (isText) return new TextDecoder("utf-8", { fatal: true }).decode(bytes).replace(/\r\n?/g, "\n");
  } catch {
    // It is in another encoding, which is for Python to read.
  }
  return new Blob([bytes]);
}

/**
 * @param {File} zip
 * @returns {Promise<Map<string, Blob>>} By path.
 */
export async function unzip(zip) {
  checkSize(1, zip.size);
  const data = new Uint8Array(await zip.arrayBuffer());
  const pathOf = (/** @type {string} */ name) => name.replaceAll("\\", "/").replace(/^(\.?\/)+/, "");
  let count = 0;
  let bytes = 0;

  /** @param {import("fflate").UnzipFileInfo} file */
  function filter({ name, originalSize }) {
    if (pathOf(name).endsWith("/") || !isWanted(pathOf(name))) return false;
    count += 1;
    bytes += originalSize;
    checkSize(count, bytes);
    return true;
  }

  try {
    return new Map(
      Object.entries(unzipSync(data, { filter })).map(([name, file]) => [pathOf(name), new Blob([file])]),
    );
  } catch {
    checkSize(count, bytes);
    throw new Error(`${zip.name} cannot be read as a zip.`);
  }
}

/** @param {Record<string, Content>} files */
export async function zip(files) {
  /** @type {Record<string, Uint8Array>} */
  const entries = {};
  for (const [path, content] of Object.entries(files)) {
    entries[path] = new Uint8Array(await new Blob([content]).arrayBuffer());
  }
  return zipSync(entries);
}

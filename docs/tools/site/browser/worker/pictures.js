// What the stand-in for Pillow needs: the browser decodes pictures, and writes text.

import { post } from "./output.js";
import { fetchFile } from "./site.js";

const MOST_KEPT = 300_000_000; // bytes of decoded pictures

/** @typedef {{ width: number, height: number, mode: string, data: Uint8Array }} Picture */

/** By a map's name or a file's hash, the least lately used first. @type {Map<string, Picture | null>} */
const decoded = new Map();
/** @type {Promise<unknown> | null} */
let missing = null;

/**
 * @param {number} width
 * @param {number} height
 */
function pen(width, height) {
  const made = new OffscreenCanvas(width, height).getContext("2d", { willReadFrequently: true });
  return /** @type {OffscreenCanvasRenderingContext2D} */ (made);
}

/**
 * Pillow's mode, which the file's header gives.
 * @param {Uint8Array} file
 * @param {Uint8ClampedArray} rgba
 */
function modeOf(file, rgba) {
  if (file[0] === 0xff) {
    let at = 2; // a JPEG is a row of segments, and the one that starts the frame counts the channels
    while (at < file.length && ![0xc0, 0xc1, 0xc2].includes(file[at + 1]))
      at += 2 + 256 * file[at + 2] + file[at + 3];
    return file[at + 9] === 1 ? "L" : "RGB";
  }
  const pngType = file[0] === 0x89 ? file[25] : null;
  if (pngType === 6 || rgba.some((value, index) => index % 4 === 3 && value < 255)) return "RGBA";
  return pngType === 0 ? "L" : "RGB";
}

/**
 * @param {Uint8Array<ArrayBuffer>} file
 * @returns {Promise<Picture | null>}
 */
async function decodeFile(file) {
  const bitmap = await createImageBitmap(new Blob([file]), { colorSpaceConversion: "none" }).catch(
    () => null,
  );
  if (!bitmap) return null;
  const { width, height } = bitmap;
  const drawing = pen(width, height);
  drawing.drawImage(bitmap, 0, 0);
  const rgba = drawing.getImageData(0, 0, width, height).data;
  const mode = modeOf(file, rgba);
  const channels = mode.length;
  const data = new Uint8Array(width * height * channels);
  for (let channel = 0; channel < channels; channel++) {
    for (let pixel = 0; pixel < width * height; pixel++)
      data[pixel * channels + channel] = rgba[4 * pixel + channel];
  }
  return { width, height, mode, data };
}

/**
 * @param {string} key
 * @param {Uint8Array<ArrayBuffer>} [file] Without it, the key is the name of one of solar's maps.
 */
async function decode(key, file) {
  file ??= new Uint8Array(await (await fetchFile(`maps/${key}`)).arrayBuffer());
  decoded.set(key, await decodeFile(file));
}

/** Whether the last run stopped for a picture, which is now ready. */
export async function decodeMissing() {
  const wasMissing = missing !== null;
  await missing;
  missing = null;
  if (!wasMissing) forgetSome();
  return wasMissing;
}

function forgetSome() {
  let size = 0;
  for (const [key, picture] of [...decoded].reverse()) {
    size += picture?.data.length ?? 0;
    if (size > MOST_KEPT) decoded.delete(key);
  }
}

export const forPython = {
  /** @param {string} key */
  isDecoded: (key) => decoded.has(key),
  decode,

  /** @type {typeof decode} */
  decodeLater: async (key, file) => {
    missing = decode(key, file);
  },

  /** @param {string} key */
  picture(key) {
    const picture = decoded.get(key) ?? null;
    decoded.delete(key);
    decoded.set(key, picture);
    return picture ?? undefined;
  },

  /**
   * @param {number} width
   * @param {number} height
   * @param {Uint8Array} rgba
   */
  showPicture(width, height, rgba) {
    const drawing = pen(width, height);
    drawing.putImageData(new ImageData(new Uint8ClampedArray(rgba), width, height), 0, 0);
    const bitmap = drawing.canvas.transferToImageBitmap();
    post({ type: "picture", bitmap }, [bitmap]);
  },

  /**
   * @param {number} width
   * @param {number} height
   * @param {number} x
   * @param {number} y
   * @param {string} text
   * @param {number} size
   * @param {string} fill
   * @param {number} outline
   * @param {string} outlineFill
   */
  writeText(width, height, x, y, text, size, fill, outline, outlineFill) {
    const drawing = pen(width, height);
    Object.assign(drawing, { font: `${size}px Helvetica, Arial, sans-serif`, lineJoin: "round" });
    Object.assign(drawing, { fillStyle: fill, strokeStyle: outlineFill, lineWidth: 2 * outline });
    for (const [index, line] of text.split("\n").entries()) {
      const baseline = y + size * (0.97 + 1.1 * index);
      if (outline) drawing.strokeText(line, x, baseline);
      drawing.fillText(line, x, baseline);
    }
    return drawing.getImageData(0, 0, width, height);
  },
};

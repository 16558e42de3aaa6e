// What the stand-ins in Python need of the browser. They import it as `host`.

const MOST_PRINTED = 4000; // characters in one message to the page
const PRINT_EVERY = 100; // milliseconds, so that a loop that prints cannot swamp it

/** @type {WebGL2RenderingContext | null} */
let context = null;
/** @type {WindowEvent[]} */
let events = [];
let onShown = () => {};
let isStopped = false;
let printed = "";
let printedAt = 0;

/**
 * @param {FromWorker} message
 * @param {Transferable[]} [transfer]
 */
export function post(message, transfer = []) {
  postMessage(message, { transfer });
}

/** @param {ToWorker} message */
export function receive(message) {
  if (message.type === "run") events = [];
  if (message.type === "run" || message.type === "stop") isStopped = message.type === "stop";
  if (message.type === "event") events.push(message.event);
  if (message.type === "shown" || message.type === "stop") onShown();
}

/** @param {string} line */
export function print(line) {
  printed = `${printed}${line}\n`.slice(-MOST_PRINTED);
  if (performance.now() > printedAt + PRINT_EVERY) flush();
}

export function flush() {
  if (!printed) return;
  post({ type: "print", text: printed });
  printed = "";
  printedAt = performance.now();
}

/**
 * @param {number} width
 * @param {number} height
 */
function pen(width, height) {
  const made = new OffscreenCanvas(width, height).getContext("2d", { willReadFrequently: true });
  return /** @type {OffscreenCanvasRenderingContext2D} */ (made);
}

export const host = {
  /**
   * @param {number} width
   * @param {number} height
   * @param {boolean} antialias
   */
  openCanvas(width, height, antialias) {
    context?.getExtension("WEBGL_lose_context")?.loseContext(); // which frees the last run's objects
    context = new OffscreenCanvas(width, height).getContext("webgl2", { alpha: false, stencil: true, antialias });
    if (!context) throw new Error("the browser has refused another WebGL context. Reload the page.");
    return context;
  },

  /** Resolves, to whether Stop has been pressed, when the page is ready for the next frame. */
  async showFrame() {
    if (!context) throw new Error("there is no window to swap.");
    const bitmap = /** @type {OffscreenCanvas} */ (context.canvas).transferToImageBitmap();
    flush();
    post({ type: "frame", bitmap }, [bitmap]);
    if (!isStopped) await new Promise((resolve) => (onShown = () => resolve(null)));
    return isStopped;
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

  takeEvents() {
    return JSON.stringify(events.splice(0));
  },

  /** @param {string} text */
  setTitle(text) {
    post({ type: "title", text });
  },

  /** @param {string} name */
  async loadMap(name) {
    const response = await fetch(new URL(`maps/${name}`, import.meta.url));
    const bitmap = await createImageBitmap(await response.blob(), { colorSpaceConversion: "none" });
    const drawing = pen(bitmap.width, bitmap.height);
    drawing.drawImage(bitmap, 0, 0);
    return drawing.getImageData(0, 0, bitmap.width, bitmap.height);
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

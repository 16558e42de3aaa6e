// Messages to the page, and what a program prints.

const MOST_WAITING = 10_000; // characters
const PERIOD = 100; // milliseconds
const MOST_IN_A_PERIOD = 20; // messages, so that a loop that prints cannot swamp the page

/** @type {any} */
let python;
let waiting = "";
let periodEnds = 0;
let sent = 0;

/**
 * @param {FromWorker} message
 * @param {Transferable[]} [transfer]
 */
export function post(message, transfer = []) {
  postMessage(message, { transfer });
}

export function flush() {
  if (!waiting) return;
  post({ type: "print", text: waiting });
  waiting = "";
  python.setInterruptBuffer(undefined);
}

function flushIfAllowed() {
  if (performance.now() > periodEnds) {
    periodEnds = performance.now() + PERIOD;
    sent = 0;
  }
  if (sent++ < MOST_IN_A_PERIOD) flush();
}

/** No timer fires while Python is busy. But Python reads this often, to see whether Ctrl-C was pressed. */
const HEARTBEAT = {
  get 0() {
    flushIfAllowed();
    return 0;
  },
  set 0(_) {},
};

/** @param {any} pyodide */
export function listenTo(pyodide) {
  python = pyodide;
  const decoder = new TextDecoder();

  /** @param {Uint8Array} bytes */
  function write(bytes) {
    waiting += decoder.decode(bytes, { stream: true });
    if (waiting.length > 2 * MOST_WAITING) waiting = waiting.slice(-MOST_WAITING);
    flushIfAllowed();
    if (waiting) pyodide.setInterruptBuffer(HEARTBEAT);
    return bytes.length;
  }

  pyodide.setStdout({ write });
  pyodide.setStderr({ write });
}

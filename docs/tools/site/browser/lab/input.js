// The keys, the mouse and touches on a canvas, as GLFW's events.

const RELEASE = 0;
const PRESS = 1;
const REPEAT = 2;
const BUTTONS = [0, 1, 2];

/** @param {KeyboardEvent | PointerEvent} event */
function modifiers({ shiftKey, ctrlKey, altKey, metaKey }) {
  return [shiftKey, ctrlKey, altKey, metaKey].reduce(
    (bits, isHeld, bit) => (isHeld ? bits | (1 << bit) : bits),
    0,
  );
}

/**
 * @param {HTMLCanvasElement} canvas
 * @param {(event: WindowEvent) => void} send
 * @param {() => boolean} isRunning While it is not, keys and the wheel do what they do on any page.
 */
export function listenToKeys(canvas, send, isRunning) {
  /** @type {Set<string>} */
  const held = new Set();

  canvas.addEventListener("keydown", (event) => {
    if (!isRunning() || event.defaultPrevented) return;
    const isAltGraph = event.getModifierState("AltGraph"); // which types [ and ] on many keyboards
    const isShortcut =
      ((event.ctrlKey || event.metaKey || event.altKey) && !isAltGraph) || /^F\d/.test(event.key);
    if (!isShortcut) event.preventDefault();
    held.add(event.code);
    send(["key", event.code, event.repeat ? REPEAT : PRESS, modifiers(event)]);
    if (event.key.length === 1 && !isShortcut) send(["char", event.key.charCodeAt(0)]);
  });
  canvas.addEventListener("keyup", (event) => {
    if (held.delete(event.code)) send(["key", event.code, RELEASE, modifiers(event)]);
  });
  canvas.addEventListener("blur", () => {
    for (const code of held) send(["key", code, RELEASE, 0]);
    held.clear();
  });
}

/**
 * @param {HTMLCanvasElement} canvas
 * @param {(event: WindowEvent) => void} send
 * @param {() => boolean} isRunning
 */
export function listenToPointer(canvas, send, isRunning) {
  /** The buttons that are down, as the browser's bits: left, right and middle, which is GLFW's order. */
  let down = 0;

  /** @param {PointerEvent} event */
  function follow(event) {
    if (!event.isPrimary) return;
    const box = canvas.getBoundingClientRect();
    const scale = canvas.width / box.width;
    if (document.pointerLockElement === canvas) send(["cursor_moved", event.movementX, event.movementY]);
    else send(["cursor_pos", (event.clientX - box.left) * scale, (event.clientY - box.top) * scale]);

    // A second button that goes down or up comes as a move.
    for (const button of BUTTONS) {
      const bit = 1 << button;
      const action = event.buttons & bit ? PRESS : RELEASE;
      if ((event.buttons ^ down) & bit) send(["mouse_button", button, action, modifiers(event)]);
    }
    down = event.buttons;
  }

  for (const type of /** @type {const} */ (["pointermove", "pointerdown", "pointerup", "pointercancel"])) {
    canvas.addEventListener(type, follow);
  }
  canvas.addEventListener("pointerdown", (event) => {
    canvas.focus({ preventScroll: true });
    if (!document.pointerLockElement) canvas.setPointerCapture(event.pointerId);
  });
  canvas.addEventListener("pointerenter", () => send(["cursor_enter", 1]));
  canvas.addEventListener("pointerleave", () => send(["cursor_enter", 0]));
  canvas.addEventListener("contextmenu", (event) => isRunning() && event.preventDefault());
  canvas.addEventListener("wheel", (event) => {
    if (!isRunning() || document.activeElement !== canvas) return;
    event.preventDefault();
    send(["scroll", 0, -Math.sign(event.deltaY)]);
  });
}

// Which exercises are done. A tick can be taken back, and never contradicts the last Check.
//
// An exercise's state is "yes" if it is ticked, "failed" or "allowed" after a Check, and otherwise absent.

import { element } from "../elements.js";
import { load, onChange, save } from "./storage.js";

/** @param {Exercise} exercise */
export function isDone({ name }) {
  return load(`done:${name}`) === "yes";
}

/**
 * @param {string} name
 * @param {"yes" | "allowed" | "failed"} state
 */
export function recordCheck(name, state) {
  const isTickedByEye = state === "allowed" && load(`done:${name}`) === "yes";
  if (!isTickedByEye) save(`done:${name}`, state);
}

/** @param {Exercise} exercise */
function tickBox(exercise) {
  const key = `done:${exercise.name}`;
  const box = element("input", { type: "checkbox", onchange: () => save(key, box.checked ? "yes" : "allowed") });
  const advice = element("span", { className: "advice" });

  function show() {
    const hasPassed = load(key) === "yes" || load(key) === "allowed";
    box.checked = isDone(exercise);
    box.disabled = exercise.judge !== "desktop" && !hasPassed;
    const waiting = exercise.judge === "eye" ? "Press Check, compare by eye, and then tick it." : "Check ticks it.";
    advice.textContent = "";
    if (box.disabled) advice.textContent = load(key) === "failed" ? "The last Check did not pass." : waiting;
  }

  show();
  onChange(show);
  return element("p", { className: "tick" }, element("label", {}, box, ` ${exercise.number} is done`), " ", advice);
}

function showInContents() {
  for (const old of document.querySelectorAll(".progress")) old.remove();
  for (const link of document.querySelectorAll(".sidebar-tree a, #lecture-notes table a")) {
    const { pathname, hash } = /** @type {HTMLAnchorElement} */ (link);
    const marks = EXERCISES.filter(({ page }) => !hash && pathname.endsWith(`/${page}.html`)).map((exercise) => {
      const [className, sign] = isDone(exercise) ? ["done", "✓"] : ["left", "○"];
      return element("span", { className, title: className }, `${sign}\u00a0${exercise.number} `);
    });
    if (marks.length) link.append(element("span", { className: "progress" }, " ", ...marks));
  }
}

export function showTicks() {
  for (const exercise of EXERCISES) {
    document.querySelector(`div[data-exercise="${exercise.name}"]`)?.after(tickBox(exercise));
  }
  let shown = "";
  const refresh = () => {
    const ticks = EXERCISES.map(isDone).join();
    if (ticks !== shown) showInContents();
    shown = ticks;
  };
  refresh();
  onChange(refresh);
}

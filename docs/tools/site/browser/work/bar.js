// The buttons that save and open all of a reader's work, and the reminder to save it.

import { button, chooseFiles, element, messageOf } from "../elements.js";
import { load, onChange, storage } from "./storage.js";
import { isDone } from "./ticks.js";

/** What to tell a reader whose work could be lost. Otherwise it is "". */
export function reminder() {
  const savedAt = Number(load("meta:saved"));
  const isUnsaved = [...storage.work].some(([key, { time }]) => !key.startsWith("meta:") && time > savedAt);
  if (!isUnsaved) return "";
  if (!storage.isKept) return "This browser is not keeping your work. Save it before you leave this page.";
  return "You have work that is only in this browser, which may clear it. Save it to a file.";
}

/** @param {() => Promise<typeof import("../lab/lab.js")>} loadLab */
export function workBar(loadLab) {
  const count = element("span");
  const warning = element("span", { className: "reminder" });
  const status = element("span", { role: "status" });

  /** @param {(lab: typeof import("../lab/lab.js")) => Promise<string>} action */
  async function act(action) {
    status.textContent = await loadLab().then(action).catch(messageOf);
  }

  function show() {
    count.textContent = `${EXERCISES.filter(isDone).length} of ${EXERCISES.length} exercises done.`;
    warning.textContent = reminder();
  }

  show();
  onChange(show);
  return element(
    "div",
    { className: "work-bar" },
    button("Save my work", () => act((lab) => lab.saveWork())),
    button("Open my work", () =>
      chooseFiles({ accept: ".zip" }, ([file]) => act((lab) => lab.openWork(file))),
    ),
    count,
    warning,
    status,
  );
}

// The only script of ours that every page loads. It adds the buttons, and fetches the rest when it is wanted.

import { button, element, messageOf } from "./elements.js";
import { workBar } from "./work/bar.js";
import { takeOverOlderWork } from "./work/older.js";
import { keyOf, load, storage } from "./work/storage.js";
import { showTicks } from "./work/ticks.js";

const RUN = new URL("run/", /** @type {HTMLScriptElement} */ (document.currentScript).src).href;

/** @type {Promise<typeof import("./lab/lab.js")> | undefined} */
let lab;

async function fetchLab() {
  if (location.protocol === "file:") {
    throw new Error(
      "For this, these pages need a web server. In the site's folder, run: python -m http.server",
    );
  }
  try {
    /** @type {typeof import("./lab/lab.js")} */
    const loaded = await import(`${RUN}lab.js?${BUILD}`);
    await loaded.start(RUN);
    return loaded;
  } catch (error) {
    lab = undefined;
    const response = await fetch(`${RUN}course.json`, { redirect: "manual" }).catch(() => null);
    const reason =
      response?.type === "opaqueredirect"
        ? "This host sends the site's files to another address, which does not let the page read them. " +
          "Ask your lecturer to put the notes on a plain web host."
        : messageOf(error);
    throw new Error(`The editor could not be loaded. ${reason}`, { cause: error });
  }
}

function loadLab() {
  return (lab ??= fetchLab());
}

/** @param {HTMLElement} place */
function addButtons(place) {
  const status = element("span", { role: "status" });

  /** @param {"run" | "check" | "edit"} action */
  async function open(action) {
    status.textContent = "Loading the editor…";
    try {
      (await loadLab()).open(place, action);
    } catch (error) {
      status.textContent = messageOf(error);
    }
  }

  const buttons = place.dataset.exercise
    ? [button("Try it", () => open("run")), button("Check", () => open("check"))]
    : [button("Run", () => open("run"))];
  if (load(keyOf(place)) !== null) {
    status.textContent = "Your edits are kept. They open with the editor.";
    buttons.push(button("Edit", () => open("edit"))); // for a program that hangs the browser
  }
  place.append(element("div", { className: "toolbar" }, ...buttons, status));
}

async function start() {
  await storage.ready;
  takeOverOlderWork();
  const places = /** @type {HTMLElement[]} */ ([...document.querySelectorAll(".playground")]);
  const projects = /** @type {HTMLElement | null} */ (document.querySelector(".projects"));
  places.forEach(addButtons);
  showTicks();
  if (projects || places.length || location.pathname.includes("/docs/notes/")) {
    document.querySelector("article")?.before(workBar(loadLab));
  }

  if (projects) {
    loadLab()
      .then((loaded) => loaded.openProjects(projects))
      .catch((error) => (projects.textContent = messageOf(error)));
  }
  // Someone who has run a program will run another, so Python starts now. A fault is reported at the press.
  if (load("meta:has run") && (projects || places.length)) {
    loadLab()
      .then((loaded) => loaded.prepare(places))
      .catch(() => {});
  }
}

start();

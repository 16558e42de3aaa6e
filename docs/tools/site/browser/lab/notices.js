// The notices in a playground's toolbar. Each is there only while it is true.

import { button, element } from "../elements.js";
import { saveWork } from "../work/archive.js";
import { reminder } from "../work/bar.js";
import { load } from "../work/storage.js";

export class Notices {
  /** @param {import("./playground.js").Playground} playground */
  constructor(playground) {
    this.playground = playground;
    /** The edited files of the core whose changed lines the last run reached. @type {Set<string>} */
    this.usedEdits = new Set();
    this.dom = element("div", { className: "notices" });
    this.reminder = element("span");
    this.saving = element("p", { className: "saving" }, this.reminder, " ", button("Save my work", saveWork));
  }

  beginRun() {
    this.usedEdits.clear();
    this.show();
  }

  /** @param {string} file */
  editIsUsed(file) {
    if (this.usedEdits.has(file)) return;
    this.usedEdits.add(file);
    this.show();
  }

  show() {
    const { program } = this.playground;
    const notices = program.editedCore.filter((file) => this.usedEdits.has(file)).map((file) => this.aboutEdits(file));
    const editedStep = load(`file:${program.step}`);
    if (program.exercise && !program.isEdited(program.main) && editedStep) notices.push(this.aboutStep(String(editedStep)));
    if (notices.map((notice) => notice.textContent).join("") !== this.dom.textContent) this.dom.replaceChildren(...notices);

    this.reminder.textContent = reminder();
    this.saving.hidden = !this.reminder.textContent;
  }

  /** @param {string} file */
  aboutEdits(file) {
    const { playground } = this;
    const undo = () => {
      playground.files.show(file);
      if (playground.files.reset()) playground.start("run");
    };
    const show = button("Show them", () => playground.files.show(file));
    return element("p", {}, `Your edits to ${file} are in use. `, show, " ", button("Undo them", undo));
  }

  /**
   * The reader may have done the exercise in the step's own editor.
   * @param {string} text
   */
  aboutStep(text) {
    const { program, files, editor } = this.playground;
    const step = program.step.split("/").at(-1);
    const copy = button("Copy my edits here", () => {
      files.show(program.main);
      editor.replace(text);
    });
    return element("p", {}, `This is ${program.main}, a fresh copy of ${step}. It has none of your edits to that. `, copy);
  }
}

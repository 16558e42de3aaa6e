// A playground's menu of files, and the buttons that add, reset, delete and download them.

import { button, chooseFiles, download, element, messageOf } from "../elements.js";
import { save } from "../work/storage.js";
import { isWanted, zip } from "../work/zips.js";
import { acceptDrops, chosen, read } from "./dropping.js";

export class Files {
  /** @param {import("./playground.js").Playground} playground */
  constructor(playground) {
    this.playground = playground;
    this.program = playground.program;
    this.shown = this.program.main || (this.program.files.find((file) => file.endsWith(".py")) ?? "");
    this.menu = element("select", { ariaLabel: "File", onchange: () => this.show(this.menu.value) });
    this.mainMenu = element("select", { ariaLabel: "Program to run", onchange: () => this.chooseMain() });
    this.resetButton = button("Reset", () => (this.isAdded ? this.delete() : this.reset()));
    const addChosen = (/** @type {File[]} */ files) => this.add(Promise.resolve(chosen(files)));
    this.controls = [
      ...(this.program.isProject ? [this.mainMenu] : []),
      this.menu,
      this.resetButton,
      button("New file", () => this.create()),
      button("Add files", () => chooseFiles({ multiple: true }, addChosen)),
      button("Download", () => this.download()),
    ];
    acceptDrops(playground.place, (files) => this.add(files));
  }

  get isAdded() {
    return this.program.original(this.shown) === null;
  }

  /** @param {string} file */
  has(file) {
    return this.program.content(file) !== null;
  }

  /** @param {string} file */
  show(file) {
    const { program } = this;
    this.shown = [file, program.main, ...program.files].find((each) => this.has(each)) ?? "main.py";
    this.playground.editor.show(this.shown, program.content(this.shown) ?? "");
    this.resetButton.textContent = this.isAdded ? "Delete file" : "Reset";

    const label = (/** @type {string} */ name) => name + (program.isEdited(name) ? " (edited)" : "");
    fill(this.menu, [...program.files, ...program.core], this.shown, label);
    const scripts = program.files.filter((name) => name.endsWith(".py"));
    const choices = scripts.includes(program.main) ? scripts : [program.main, ...scripts];
    fill(this.mainMenu, choices, program.main, (name) =>
      scripts.includes(name) ? `Run ${name}` : "Choose what to run",
    );
  }

  chooseMain() {
    save(this.program.key, this.mainMenu.value);
    this.show(this.program.main);
    this.playground.start("run");
  }

  /** @returns {boolean} Whether it was done. */
  reset() {
    const question = `Throw away your edits to ${this.shown}? Ctrl+Z in the editor brings them back.`;
    if (!this.program.isEdited(this.shown) || !confirm(question)) return false;
    this.playground.editor.replace(this.program.original(this.shown) ?? "");
    return true;
  }

  delete() {
    if (confirm(`Delete ${this.shown} from this program?`)) this.program.write(this.shown, null);
  }

  create() {
    const name = prompt("The new file's name, such as helpers.py or shaders/sky.frag:")
      ?.trim()
      .replaceAll("\\", "/");
    if (!name) return;
    if (!isWanted(name) || name.split("/").includes(""))
      return this.playground.tell(`${name} is not a file's name.`, "bad");
    if (!this.has(name)) this.program.write(name, "");
    this.show(name);
    this.playground.editor.focus();
  }

  /** @param {Promise<import("./dropping.js").Chosen[]>} given */
  async add(given) {
    try {
      const files = await read(await given);
      if (!files.length || !(await this.program.add(files))) return;
      const names = files.length > 5 ? `${files.length} files` : files.map(({ path }) => path).join(", ");
      this.playground.tell(`Added ${names}. Press Run to use them.`);
    } catch (error) {
      this.playground.tell(messageOf(error), "bad");
    }
  }

  /** The file that is shown. A program of several files comes whole, as a zip. */
  async download() {
    const { program, shown } = this;
    if (program.core.includes(shown) || program.files.length === 1) {
      download(shown.split("/").at(-1) ?? shown, program.content(shown) ?? "");
    } else {
      const name = program.isProject ? program.name : program.main.replace(/\.py$/, "");
      download(`${name}.zip`, await zip(program.contents(program.files)));
    }
  }
}

/**
 * @param {HTMLSelectElement} menu
 * @param {string[]} files
 * @param {string} selected
 * @param {(file: string) => string} label
 */
function fill(menu, files, selected, label) {
  if (files.map(label).join("") !== menu.textContent) {
    menu.replaceChildren(...files.map((file) => element("option", { value: file }, label(file))));
  }
  menu.value = selected;
}

// The project page: a folder or a zip of a reader's own becomes a program, with its own editor.

import { button, chooseFiles, element, messageOf } from "../elements.js";
import { keysFrom, load, onChange, save } from "../work/storage.js";
import { acceptDrops, chosen, read } from "./dropping.js";
import { Playground } from "./playground.js";
import { Program } from "./program.js";

/**
 * The files without the folders that only wrap them, and the project's name.
 * @param {import("./dropping.js").Dropped[]} files
 * @param {string} firstName Of what the reader gave.
 */
function unwrapped(files, firstName) {
  let name = firstName.replace(/( \(\d+\))?\.\w+$/, "");
  for (;;) {
    const folder = files[0].path.split("/")[0];
    const isPackage = files.some(({ path }) => path === `${folder}/__init__.py`);
    if (isPackage || !files.every(({ path }) => path.startsWith(`${folder}/`))) break;
    files = files.map((file) => ({ ...file, path: file.path.slice(folder.length + 1) }));
    name = folder;
  }
  return { files, name: name.replace(/[:/]/g, " ") };
}

/**
 * The file to run, or "" if the reader must choose.
 * @param {Program} program
 */
function findMain(program) {
  const scripts = program.files.filter((file) => file.endsWith(".py"));
  const openAWindow = scripts.filter((file) =>
    /create_window\(|CreateWindow\(|with Window\(/.test(String(program.content(file))),
  );
  const candidates = [scripts.filter((file) => file === "main.py"), openAWindow, scripts];
  return candidates.find((files) => files.length === 1)?.[0] ?? "";
}

export class Projects {
  /**
   * @param {HTMLElement} place
   * @param {Course} course
   */
  constructor(place, course) {
    this.course = course;
    /** @type {Playground | undefined} */
    this.playground = undefined;
    this.status = element("p", { role: "status", className: "bad" });
    this.list = element("div", { className: "project-list" });
    this.room = element("div");

    const take = (/** @type {File[]} */ files) => this.take(Promise.resolve(chosen(files)));
    const zone = element(
      "div",
      { className: "drop-zone" },
      element("p", {}, "Drop a project's folder or zip here."),
      button("Choose a zip or files", () => chooseFiles({ multiple: true }, take)),
      " ",
      button("Choose a folder", () => chooseFiles({ webkitdirectory: true }, take)),
      this.status,
    );
    acceptDrops(zone, (files) => this.take(files));
    place.replaceChildren(zone, this.list, this.room);
    this.listProjects();
    onChange(() => this.listProjects());
  }

  listProjects() {
    const keys = keysFrom("project:");
    if (this.list.dataset.keys === keys.join()) return;
    this.list.dataset.keys = keys.join();
    const rows = keys.map((key) => {
      const program = new Program(key, this.course);
      const open = button(`Open ${program.name}`, () => this.open(program));
      return element(
        "p",
        {},
        open,
        " ",
        button("Delete", () => this.delete(program)),
      );
    });
    this.list.replaceChildren(...rows);
  }

  /** @param {Promise<import("./dropping.js").Chosen[]>} given */
  async take(given) {
    this.status.textContent = "";
    try {
      const all = await read(await given);
      if (!all.some(({ path }) => path.endsWith(".py"))) throw new Error("There is no .py file in that.");
      if (all.some(({ path }) => path.endsWith("solar-work.json"))) {
        throw new Error('That is saved work, and not a project. Open it with "Open my work".');
      }
      const { files, name } = unwrapped(all, (await given)[0][0]);
      const program = new Program(`project:${name}`, this.course);
      if (!(await program.add(files))) return;
      await save(program.key, load(program.key) || findMain(program));
      this.open(program);
    } catch (error) {
      this.status.textContent = messageOf(error);
    }
  }

  /** @param {Program} program */
  open(program) {
    this.playground?.close();
    const place = element("div", { className: "playground" });
    this.room.replaceChildren(place);
    this.playground = new Playground(place, program);
    this.playground.start("run");
  }

  /** @param {Program} program */
  delete(program) {
    if (!confirm(`Delete the project ${program.name} from this browser, with all your edits to it?`)) return;
    if (this.playground?.program.key === program.key) this.playground.close();
    for (const file of program.files) program.write(file, null);
    save(program.key, null);
  }
}

// All of a reader's work as one zip. `solar grade` reads the exercises in it.

import { download } from "../elements.js";
import { merge } from "./merging.js";
import { load, save, storage } from "./storage.js";
import { hasChangedSincePassing } from "./ticks.js";
import { contentOf, unzip, zip } from "./zips.js";

const LIST = "solar-work.json";
const FORMAT = 1;

/**
 * A row of the list. A file has a path in the zip. A tick, or a project's choice of program, has a value.
 * @typedef {{ key: string, time: number, path?: string, checksum?: number, value?: string }} Row
 */

/**
 * It shows that a text was edited on the desktop, after the zip was saved.
 * @param {Content} content
 */
function checksumOf(content) {
  if (typeof content !== "string") return content.size;
  return [...content].reduce((sum, character) => (31 * sum + character.charCodeAt(0)) % 2 ** 32, 0);
}

/**
 * @param {string} key
 * @returns {string | undefined}
 */
function pathOf(key) {
  const [kind, name, ...rest] = key.split(":");
  if (kind === "own") {
    const [programsName, ...path] = rest;
    const folder = name === "project" ? `projects/${programsName}` : pathOf(`${name}:${programsName}`);
    return `${folder?.replace(/\.py$/, "")}/${path.join(":")}`;
  }
  if (kind === "exercise") return `${EXERCISES.find((each) => each.name === name)?.number ?? name}.py`;
  if (kind === "solution") return `solutions/${name}-solution.py`;
  if (kind === "file") return name.replace(/^docs\//, "");
  return kind === "other" ? `other-copies/${name}` : undefined;
}

export async function saveWork() {
  const now = Date.now();
  /** @type {Record<string, Content>} */
  const files = {};
  /** @type {Row[]} */
  const rows = [];
  for (const [key, { value, time }] of storage.work) {
    if (key.startsWith("meta:")) continue;
    const path = pathOf(key);
    rows.push(path ? { key, time, path, checksum: checksumOf(value) } : { key, time, value: String(value) });
    if (path) files[path] = value;
  }
  if (!rows.length) return "You have no work to save yet.";
  files[LIST] = JSON.stringify({ format: FORMAT, work: rows }, null, 1);
  download("solar-work.zip", await zip(files));
  await save("meta:saved", String(now));
  const saved = "Your work is in solar-work.zip, with your browser's downloads.";
  const changed = EXERCISES.filter(hasChangedSincePassing).map(({ number }) => number);
  return changed.length ? `${saved} These have changed since they passed: ${changed.join(", ")}.` : saved;
}

/** @param {File} file */
export async function openWork(file) {
  if (file.name.endsWith(".py"))
    throw new Error(`To bring in ${file.name} alone, drop it on that program's editor.`);
  const files = await unzip(file);
  const list = [...files.keys()].find((path) => path.split("/").at(-1) === LIST);
  if (!list)
    throw new Error(`${file.name} was not made by "Save my work". A project opens on the project page.`);
  const top = list.slice(0, -LIST.length); // it may have been unpacked, and packed again in a folder
  const { format, work } = JSON.parse(await /** @type {Blob} */ (files.get(list)).text());
  if (format !== FORMAT) throw new Error(`${file.name} is from a newer version of these notes.`);

  const rows = /** @type {Row[]} */ (work);
  const incoming = [];
  for (const { key, time, path, checksum } of rows) {
    const blob = files.get(top + path);
    if (!path || !blob) continue;
    const value = await contentOf(path, blob);
    incoming.push({
      key,
      time: checksumOf(value) === checksum ? time : file.lastModified,
      name: path,
      value,
    });
  }
  const hadNoWork = [...storage.work.keys()].every((key) => key.startsWith("meta:"));
  const leftOut = await merge(incoming);
  if (!leftOut) return "Nothing was changed.";

  for (const { key, time, value } of rows) {
    const isOfWhatWasLeftOut = leftOut.some(
      (each) => each.key === key.replace(/^(done|passed):/, "exercise:"),
    );
    const isNewer = load(key) === null || time > (storage.work.get(key)?.time ?? 0);
    if (value !== undefined && isNewer && !isOfWhatWasLeftOut) await save(key, value, time);
  }
  if (hadNoWork) await save("meta:saved", String(Date.now()));
  return `${file.name} is open.${leftOut.length ? ` You kept your own ${leftOut.map(({ name }) => name).join(", ")}.` : ""}`;
}

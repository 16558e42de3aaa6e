// Taking files in. One that would replace different work is first asked about.

import { button, element } from "../elements.js";
import { save, storage } from "./storage.js";

/** @typedef {Stored & { key: string, name: string }} Incoming */

/**
 * @param {Content} first
 * @param {Content} second
 */
async function areEqual(first, second) {
  const buffers = await Promise.all([first, second].map((content) => new Blob([content]).arrayBuffer()));
  const [one, other] = buffers.map((buffer) => new Uint8Array(buffer));
  return one.length === other.length && one.every((byte, index) => byte === other[index]);
}

/**
 * @param {Incoming[]} files
 * @returns {Promise<Incoming[] | null>} Those that may replace what is here, or null if the reader cancels.
 */
function ask(files) {
  const boxes = files.map(({ key, time }) => {
    return element("input", { type: "checkbox", checked: time > (storage.work.get(key)?.time ?? 0) });
  });
  const rows = files.map(({ name }, index) => {
    const newer = boxes[index].checked
      ? "the one that you are opening is newer"
      : "the one in this browser is newer";
    return element("label", {}, boxes[index], ` ${name}: ${newer}`);
  });
  const question = element("p", {}, "These differ from your work in this browser. Tick the ones to replace.");
  const dialog = element("dialog", { className: "merging" }, question, ...rows);
  const accept = button("Continue", () => dialog.close("continue"));
  dialog.append(
    element(
      "p",
      {},
      accept,
      " ",
      button("Cancel", () => dialog.close()),
    ),
  );
  document.body.append(dialog);
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.onclose = () => {
      dialog.remove();
      resolve(dialog.returnValue ? files.filter((_, index) => boxes[index].checked) : null);
    };
  });
}

/**
 * @param {Incoming[]} files
 * @returns {Promise<Incoming[] | null>} Those that were left out, or null if the reader cancels.
 */
export async function merge(files) {
  const added = [];
  const different = [];
  for (const file of files) {
    const present = storage.work.get(file.key);
    if (!present) added.push(file);
    else if (!(await areEqual(present.value, file.value))) different.push(file);
  }
  const replacing = different.length ? await ask(different) : [];
  if (!replacing) return null;
  await Promise.all([...added, ...replacing].map(({ key, value, time }) => save(key, value, time)));
  return different.filter((file) => !replacing.includes(file));
}

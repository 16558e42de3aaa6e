// Release 1.2.0 kept work in localStorage, under "solar:", the site's path, and a key that is still in use.

import { load, save } from "./storage.js";

const OLD_KEY = /^solar:(.*?):((?:file|exercise|solution|done):.*)$/;

/** The entries of this site's own path come first, and then those of Moodle's latest revision. */
function oldKeys() {
  const here = `solar:${new URL(document.documentElement.dataset.content_root ?? ".", location.href).pathname}:`;
  try {
    const keys = Object.keys(localStorage).filter((key) => OLD_KEY.test(key));
    keys.sort((first, second) => second.localeCompare(first, "en", { numeric: true }));
    return [...keys.filter((key) => key.startsWith(here)), ...keys.filter((key) => !key.startsWith(here))];
  } catch {
    return []; // this browser keeps nothing
  }
}

/** Each old entry is taken over once. It is left where it is, and never replaces other work. */
export function takeOverOlderWork() {
  for (const oldKey of oldKeys()) {
    const [, path, key] = /** @type {RegExpExecArray} */ (OLD_KEY.exec(oldKey));
    const value = localStorage.getItem(oldKey);
    if (value === load(`meta:${oldKey}`)) continue;
    if (load(key) === null) {
      save(key, value);
    } else if (load(key) !== value && !key.startsWith("done:")) {
      const name = key.replace(/^\w+:/, "") + (key.startsWith("file:") ? "" : ".py");
      save(`other:${path.replace(/\W+/g, " ").trim() || "top"}/${name}`, value);
    }
    save(`meta:${oldKey}`, value);
  }
}

// A reader's work, kept in their browser. It is not keyed on the site's path, which Moodle changes at each save.
//
//   file:PATH          an edited step, or an edited file of the core
//   exercise:NAME      the reader's program for an exercise
//   solution:NAME      an edited solution
//   project:NAME       a project. The value is the file to run.
//   own:PROGRAM:PATH   a file that was added to a program. PROGRAM is one of the keys above.
//   done:NAME          an exercise's tick
//   passed:NAME        the reader's program, as it was when it last passed its Check
//   other:FILE         another copy of some work, which release 1.2.0 kept under another path
//   meta:NAME          what the page notes for itself

import { createStore, entries, promisifyRequest } from "idb-keyval";

const CHANGED = "solar-work-changed";

class Storage {
  constructor() {
    /** All of it, so that reading need not wait. @type {Map<string, Stored>} */
    this.work = new Map();
    /** Whether the browser has kept everything so far. */
    this.isKept = true;
    this.unwritten = 0;
    this.database = createStore("solar", "work");
    this.otherTabs = new BroadcastChannel("solar-work");
    this.otherTabs.onmessage = ({ data }) => this.remember(data.key, data.stored);
    this.ready = this.read();
    addEventListener("beforeunload", (event) => this.unwritten && event.preventDefault());
    addEventListener("pageshow", (event) => event.persisted && this.read()); // it has heard nothing meanwhile
  }

  async read() {
    try {
      this.work = new Map(await entries(this.database));
    } catch {
      this.isKept = false;
    }
    dispatchEvent(new Event(CHANGED));
  }

  /**
   * @param {string} key
   * @param {Stored | null} stored
   */
  remember(key, stored) {
    if (stored) this.work.set(key, stored);
    else this.work.delete(key);
    dispatchEvent(new Event(CHANGED));
  }

  /**
   * @param {string} key
   * @param {Stored | null} stored
   */
  async write(key, stored) {
    this.remember(key, stored);
    this.otherTabs.postMessage({ key, stored });
    this.unwritten += 1;
    try {
      await this.database("readwrite", (store) => {
        if (stored) store.put(stored, key);
        else store.delete(key);
        store.transaction.commit(); // at once, since the tab may be closing
        return promisifyRequest(store.transaction);
      });
    } catch {
      this.isKept = false;
      dispatchEvent(new Event(CHANGED));
    }
    this.unwritten -= 1;
  }
}

// notes.js and lab.js are bundled apart, and must share one.
const shared = /** @type {{ solarStorage?: Storage }} */ (globalThis);
export const storage = (shared.solarStorage ??= new Storage());

/** @param {string} key */
export function load(key) {
  return storage.work.get(key)?.value ?? null;
}

/** @param {string} prefix */
export function keysFrom(prefix) {
  return [...storage.work.keys()].filter((key) => key.startsWith(prefix)).sort();
}

/**
 * @param {string} key
 * @param {Content | null} value With null, it is forgotten.
 */
export async function save(key, value, time = Date.now()) {
  if (value !== load(key)) await storage.write(key, value === null ? null : { value, time });
}

/**
 * Hears of each change, whether it was made in this tab or in another.
 * @param {() => void} listener
 * @param {AbortSignal} [signal]
 */
export function onChange(listener, signal) {
  addEventListener(CHANGED, listener, { signal });
}

/**
 * The key of a playground's program.
 * @param {HTMLElement} place
 */
export function keyOf(place) {
  const { step, exercise, solution } = place.dataset;
  if (step) return `file:${step}`;
  return exercise ? `exercise:${exercise}` : `solution:${solution}`;
}

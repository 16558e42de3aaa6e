// All of Python's state is in WebAssembly's memory, so a copy of that is a Python that nothing has run in.
// Emscripten keeps a little outside it: the open files, and the compiled modules that are loaded.

export class Snapshot {
  /** @param {any} emscripten */
  constructor(emscripten) {
    this.emscripten = emscripten;
    this.memory = new Uint8Array();
    /** @type {[Record<string, unknown>, Set<string>][]} */
    this.tables = [];
    /** @type {Map<{value: unknown}, unknown>} */
    this.symbols = new Map();
    this.take();
  }

  take() {
    const { HEAPU8, GOT, LDSO } = this.emscripten;
    this.memory = HEAPU8.slice();
    const tables = [GOT, LDSO.loadedLibsByName, LDSO.loadedLibsByHandle];
    this.tables = tables.map((table) => [table, new Set(Object.keys(table))]);
    this.symbols = new Map(Object.values(GOT).map((symbol) => [symbol, symbol.value]));
  }

  restore() {
    const { HEAPU8, FS } = this.emscripten;
    HEAPU8.set(this.memory);
    for (const [table, names] of this.tables) {
      for (const name of Object.keys(table)) if (!names.has(name)) delete table[name];
    }
    for (const [symbol, value] of this.symbols) symbol.value = value;
    for (const stream of FS.streams.slice(3)) if (stream) FS.close(stream);
  }
}

// How the editor shows Python and GLSL.

import { cpp, cppLanguage } from "@codemirror/lang-cpp";
import { python, pythonLanguage } from "@codemirror/lang-python";
import { LanguageSupport } from "@codemirror/language";
import { RangeSetBuilder } from "@codemirror/state";
import { Decoration, EditorView } from "@codemirror/view";
import { parseMixed } from "@lezer/common";

const GLSL = /#\s*version|\b(void|float|vec[234]) \w+\s*\(.*\)\s*\{/;
const SHADER_FILE = /\.(glsl|vert|frag|geom|vs|fs|vsh|fsh|shader)$/i;
const CONTINUATION = 4; // spaces, by which the rest of a wrapped line is indented further

/** A string in triple quotes that looks like GLSL is parsed as C++, which is near enough. */
const pythonWithShaders = pythonLanguage.configure({
  wrap: parseMixed(({ name, from, to }, input) => {
    const text = name === "String" ? input.read(from, to) : "";
    const opening = /^\w*("""|''')/.exec(text);
    if (!opening || !text.endsWith(opening[1]) || !GLSL.test(text)) return null;
    return { parser: cppLanguage.parser, overlay: [{ from: from + opening[0].length, to: to - 3 }] };
  }),
});

/** @param {string} file */
export function languageOf(file) {
  if (file.endsWith(".py")) return new LanguageSupport(pythonWithShaders, python().support);
  return SHADER_FILE.test(file) ? cpp() : [];
}

/** A long line wraps, and its rest lines up under its start. */
export const wrapping = [
  EditorView.lineWrapping,
  EditorView.decorations.compute(["doc"], ({ doc }) => {
    /** @type {RangeSetBuilder<Decoration>} */
    const lines = new RangeSetBuilder();
    let position = 0;
    for (const text of doc.iterLines()) {
      const indent = text.length - text.trimStart().length + CONTINUATION;
      lines.add(position, position, Decoration.line({ attributes: { style: `--indent: ${indent}ch` } }));
      position += text.length + 1;
    }
    return lines.finish();
  }),
];

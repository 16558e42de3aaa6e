// WebGL's GLSL is nearly the desktop's. It has another first line, and needs each type's precision.

const VERSION = /^(?:\s|\/\/.*\n|\/\*[^]*?\*\/)*#[ \t]*version[ \t]+(\d+)[ \t]*(\w*)/;
const EXTENSION = /^[ \t]*#[ \t]*extension\b.*/gm; // most ask for what is now standard
const TYPES = ["float", "int", "sampler2D", "samplerCube"];
const NEWER_TYPES = [
  "sampler3D",
  "sampler2DArray",
  "sampler2DShadow",
  "samplerCubeShadow",
  "isampler2D",
  "usampler2D",
];
// Before GLSL 1.50, the desktop has these as well as the newer words.
const OLD_WORDS = "#define attribute in\n#define texture2D texture\n";
const OLD_OUTPUT = "out vec4 fragment_colour;\n#define gl_FragColor fragment_colour\n";

/** @param {string[]} types */
function precisions(types) {
  return types.map((type) => `precision highp ${type};\n`).join("");
}

/**
 * Each line keeps its number.
 * @param {string} source
 */
export function forWebGL(source) {
  const [start, number, profile] = VERSION.exec(source) ?? ["", "110", ""];
  if (profile === "es" || number === "100") return source.trimStart();
  let header = precisions(TYPES);
  if (Number(number) >= 130) {
    header = `#version 300 es\n${header}${precisions(NEWER_TYPES)}`;
    const isOld = Number(number) < 150 || profile === "compatibility";
    if (isOld) header += OLD_WORDS + (source.includes("gl_FragColor") ? OLD_OUTPUT : "");
  }
  return `${header}#line ${start.split("\n").length}\n${source.slice(start.length).replace(EXTENSION, "")}`;
}

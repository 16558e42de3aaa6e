"""The piece of real source that a slide shows, and its picture: large, wrapped and highlighted."""

import ast
import re
import textwrap
from dataclasses import dataclass
from functools import lru_cache

from PIL import Image, ImageDraw

from solar.files.errors import BadInput, suggestion
from solar.files.shader_text import shaders_in
from solar.tools.check.source.functions import find_functions

from .cards import Card, Line
from .panel import MONO, SMALLEST_FONT, font, palette

PSEUDOCODE = "pseudocode"  # stands in place of a file's name
DOCSTRING = re.compile(r'(?s)(\A|(?<=:\n)) *""".*?"""\n')
COLOURS = {"Comment": "dim", "Keyword": "keyword", "Number": "accent", "String": "good", "Word": "keyword"}
CHARACTER_WIDTH = 0.61  # ems
LINE_HEIGHT = 1.3
GLUE = "\N{NO-BREAK SPACE}"


@dataclass(frozen=True)
class Code:
    file: str  # as the lesson names it
    text: str  # all of that file
    function: str = ""
    lines: tuple[str, ...] = ()  # a piece of the first line to show, and of the last

    def as_written(self) -> str:
        """The lines to show. A docstring is left out: the slide has words of its own."""
        text = function_in(self.text, self.function, self.file)
        text = DOCSTRING.sub("", text, count=1)
        lines = text.replace("  # fmt: skip", "").splitlines()
        if self.lines:  # if an edit has taken a piece away, all of the function shows
            first, last = self.lines
            lines = lines[index_of(first, lines, otherwise=0) :]
            lines = lines[: index_of(last, lines, otherwise=len(lines)) + 1]
        return "\n".join(lines)

    def excerpt(self) -> str:
        return textwrap.dedent(self.as_written().expandtabs(4))

    @property
    def language(self) -> str:
        """Pseudocode is coloured as Python. A Python file may hold GLSL, whose lines end in semicolons."""
        if self.file == PSEUDOCODE:
            return "python"
        is_glsl = not self.file.endswith(".py") or re.search(r"(?m);\s*(//.*)?$", self.excerpt())
        return "glsl" if is_glsl else "python"


def index_of(piece: str, lines: list[str], otherwise: int) -> int:
    return next((index for index, line in enumerate(lines) if piece in line), otherwise)


@lru_cache(maxsize=8)
def function_in(text: str, name: str, file: str) -> str:
    """A Python file may hold GLSL functions too, in its strings. With no name, it is the whole text."""
    if not name:
        return text
    functions = {}
    if file.endswith(".py"):
        try:
            statements = ast.parse(text).body
        except SyntaxError as error:
            raise BadInput(f"{file}, line {error.lineno}: {error.msg}") from None
        nodes = [node for node in statements if isinstance(node, ast.FunctionDef | ast.ClassDef)]
        lines = text.split("\n")
        functions = {node.name: "\n".join(lines[node.lineno - 1 : node.end_lineno]) for node in nodes}
    for shader in shaders_in(file, text):
        for each, place in find_functions(shader).items():
            functions.setdefault(each, shader[place.start : place.end])
    if name not in functions:
        raise BadInput(f'{file} has no function "{name}". {suggestion(name, functions)}')
    return functions[name]


def wrapped(text: str, columns: int) -> str:
    """A long line's comment goes above it, and what is still too long is continued below."""
    lines = []
    for line in text.split("\n"):
        commented = re.fullmatch(r"( *)(\S.*?) {2,}((?:#|//) .*)", line)
        if commented and len(line) > columns:
            indent, statement, comment = commented.groups()
            lines += [indent + comment, indent + statement]
        else:
            lines.append(line)
    return "\n".join(broken(line, columns) for line in lines)


def broken(line: str, columns: int) -> str:
    """At a space, but not at one after a sign or a colon."""
    if ",  " in line:  # a row of a matrix
        return line
    start = re.split(r"(?<=[#/] )|(?=[^ #/])", line)[0]  # its indent, and a comment's mark
    indent = start if start.strip() else start + "    "
    glued = re.sub(r"(:| ->| [-+*/@]) ", r"\1" + GLUE, line)
    rows = textwrap.fill(
        glued, columns, subsequent_indent=indent, break_long_words=False, break_on_hyphens=False
    )
    return rows.replace(GLUE, " ")


@lru_cache(maxsize=8)
def fitted(code: Code, largest: int, box: tuple[int, int]) -> tuple[str, int]:
    """The text and the size of its font. Lines are wrapped only if that lets the font be much larger."""

    def size_of(text: str) -> float:
        lines = text.split("\n")
        width = CHARACTER_WIDTH * max(map(len, lines)) + 1.5
        return min(largest, box[0] / width, box[1] / height_of(text))

    best = code.excerpt()
    for columns in 92, 80, 68, 56:
        text = wrapped(code.excerpt(), columns)
        if size_of(best) < 0.75 * largest and size_of(text) > 1.12 * size_of(best):
            best = text
    return best, max(SMALLEST_FONT, int(size_of(best)))


def height_of(text: str) -> float:
    """In ems, with the margins."""
    return LINE_HEIGHT * (text.count("\n") + 1) + 1.7


@lru_cache(maxsize=2)
def code_card(code: Code, largest: int, box: tuple[int, int], theme: str) -> Card:
    """It is as wide as the box, and names the file in its corner."""
    from pygments.lexers import get_lexer_by_name

    text, size = fitted(code, largest, box)
    colours = palette(theme)
    height = min(box[1], round(height_of(text) * size))
    image = Image.new("RGB", (max(1, box[0]), max(1, height)), colours["code"])
    pen = ImageDraw.Draw(image)

    face = font(MONO, size)
    row = column = 0
    for kind, words in get_lexer_by_name(code.language).get_tokens(text):
        colour = next((COLOURS[name] for name in kind if name in COLOURS), "plain")
        for index, piece in enumerate(words.split("\n")):
            if index:
                row += 1
                column = 0
            place = 0.75 * size + column * face.getlength(" "), size * (0.6 + LINE_HEIGHT * row)
            pen.text(place, piece, colours[colour], face)
            column += len(piece)
    corner = image.width - size / 2, image.height - size / 3
    pen.text(corner, code.file, colours["dim"], font(MONO, max(1, round(0.7 * size))), anchor="rd")
    lines = [
        Line(line, 0.75 * size, size * (0.6 + LINE_HEIGHT * row), face.getlength(line), size)
        for row, line in enumerate(text.split("\n"))
    ]
    return Card(image, lines=lines)

"""A piece of source as a picture: large, wrapped and highlighted."""

import re
import textwrap
from functools import lru_cache

from PIL import Image, ImageDraw

from .cards import Card, Line
from .code import Code
from .panel import MONO, SMALLEST_FONT, font, palette

COLOURS = {"Comment": "dim", "Keyword": "keyword", "Number": "accent", "String": "good", "Word": "keyword"}
CHARACTER_WIDTH = 0.61  # ems
LINE_HEIGHT = 1.3
GLUE = "\N{NO-BREAK SPACE}"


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
    """At a space, but not at one after a sign."""
    if ",  " in line:  # a row of a matrix
        return line
    start = re.split(r"(?<=[#/] )|(?=[^ #/])", line)[0]  # its indent, and a comment's mark
    indent = start if start.strip() else start + "    "
    glued = re.sub(r"( (?:->|[-+*/@])) ", r"\1" + GLUE, line)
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

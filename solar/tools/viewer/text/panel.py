"""Rows of text, rendered as a picture that fits a given box."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import groupby
from pathlib import Path
from typing import Any

from PIL import Image, ImageDraw, ImageFont

from solar.files import DATA

from .buttons import Button
from .cards import Card, Hotspot, Line
from .latex import ABOVE, MASK_HEIGHT, MATHS, maths_mask, pieces

SANS = DATA / "fonts/DejaVuSans.ttf"
MONO = DATA / "fonts/DejaVuSansMono.ttf"
SMALLEST_FONT = 6  # pixels
LONGEST_WORD = 20  # letters. For a shorter one that does not fit, the font shrinks.
PADDING = 0.35  # ems
SLIDER_WIDTH = 5.5  # ems
COLOURS = {  # in the dark theme, and in the light one
    "background": ("#161b26", "#e9edf4"),
    "plain": ("#f2f4f8", "#10141c"),
    "dim": ("#a9b3c7", "#465064"),
    "accent": ("#ffc94d", "#8a4a00"),
    "good": ("#7ee39a", "#0b6b2c"),
    "bad": ("#ff8f85", "#b3130a"),
    "button": ("#2e384d", "#cfd7e5"),
    "code": ("#0b0e15", "#ffffff"),
    "keyword": ("#82b1ff", "#1558c8"),
}


@dataclass(frozen=True)
class Text:
    words: str
    colour: str = "plain"  # one of COLOURS, or #rrggbb
    mono: bool = False
    wraps: bool = True  # if not, the font shrinks until it fits
    button: Button | None = None
    slider: float | None = None  # where its knob is, from 0 to 1
    is_keycap: bool = False  # it is drawn as a key on a keyboard
    font: Path | None = None  # a lesson's own
    has_maths: bool = False  # between dollar signs

    @property
    def file(self) -> Path:
        return self.font or (MONO if self.mono else SANS)

    @property
    def pieces(self) -> list[str]:
        """Plain words and maths in turn."""
        return pieces(self.words) if self.has_maths else [self.words]


Row = tuple[Text, ...]  # one cell wraps; the cells of neighbouring rows of equal length line up
Panel = tuple[Row, ...]
Placed = tuple[Text, float, float]
Outline = tuple[float, float, float, float]  # left, top, right, bottom


def one_line(words: str, colour: str = "plain") -> Panel:
    return ((Text(words, colour),),) if words else ()


def render_panel(panel: Panel, size: int, box: tuple[int, int], margin: int, theme: str) -> Card:
    """The panel in the largest font up to `size` that fits the box."""
    while True:
        placed, width, height = lay_out(panel, size, box[0] - 2 * margin)
        width += 2 * margin
        height += 2 * margin
        if (width <= box[0] and height <= box[1]) or size <= SMALLEST_FONT:
            break
        size = min(size - 1, round(size * 0.96))

    colours = palette(theme)
    image = Image.new("RGB", (max(1, min(width, box[0])), max(1, min(height, box[1]))), colours["background"])
    hotspots = []
    lines = []
    for text, x, y in placed:
        left, top = margin + x, margin + y
        if text.button or text.is_keycap:
            right = left + cell_width(text, size)
            bottom = top + 1.25 * size
            draw_control(ImageDraw.Draw(image), text, (left, top, right, bottom), size, colours)
            if text.button:
                hotspots.append(Hotspot(text.button, left, image.height - bottom, right - left, bottom - top))
            left += PADDING * size
        lines.append(Line(text.words, left, top, width_of(text, size), size))
        for index, piece in enumerate(text.pieces):
            mask = maths_mask(piece, size) if index % 2 else glyphs(piece, text.file, size)
            image.paste(colours.get(text.colour, text.colour), (round(left), round(top)), mask)
            left += mask.width if index % 2 else text_width(piece, text.file, size)
    return Card(image, hotspots, lines)


def width_of(text: Text, size: int) -> float:
    parts = text.pieces
    plain = text_width("".join(parts[::2]), text.file, size)
    return plain + sum(maths_mask(maths, size).width for maths in parts[1::2])


def draw_control(
    pen: ImageDraw.ImageDraw, text: Text, outline: Outline, size: int, colours: dict[str, str]
) -> None:
    left, top, right, bottom = outline
    fill = colours["background" if text.is_keycap else "button"]
    pen.rounded_rectangle(outline, size / 4, fill, colours["button"], 2)
    if text.slider is not None:
        start, end = left + size / 2, right - size / 2
        middle = (top + bottom) / 2
        pen.line([(start, middle), (end, middle)], colours["dim"], size // 8 + 1)
        pen.circle((start + text.slider * (end - start), middle), 0.4 * size, colours["accent"])


def palette(theme: str) -> dict[str, str]:
    return {name: dark if theme == "dark" else light for name, (dark, light) in COLOURS.items()}


def cell_width(text: Text, size: int) -> float:
    width = SLIDER_WIDTH * size if text.slider is not None else width_of(text, size)
    return width + 2 * PADDING * size if text.button or text.is_keycap else width


def lay_out(panel: Panel, size: int, room: int) -> tuple[list[Placed], int, int]:
    """Where each cell goes, and the width and height of them all."""
    placed: list[Placed] = []
    right = 0.0
    y = 0
    for cell_count, group in groupby(panel, len):
        rows = list(group)
        has_buttons = any(text.button for row in rows for text in row)
        has_fractions = any("\\frac" in text.words for row in rows for text in row)
        line_height = round((1.42 if has_buttons or has_fractions else 1.22) * size)
        if cell_count == 1 and not has_buttons:
            rows = [(line,) for (text,) in rows for line in wrapped(text, size, room)]
        x = 0.0
        for column in zip(*rows, strict=True):
            placed += [(text, x, y + index * line_height) for index, text in enumerate(column)]
            x += max(cell_width(text, size) for text in column)
            right = max(right, x)
            x += (0.4 if has_buttons else 0.7) * size
        y += len(rows) * line_height if cell_count else line_height // 3  # an empty row is a small gap
    return placed, int(right) + 1, y


def wrapped(text: Text, size: int, room: int) -> list[Text]:
    def width(words: str) -> float:
        return width_of(replace(text, words=words), size)

    lines = []
    for paragraph in text.words.expandtabs(4).splitlines() or [""]:
        if not text.wraps or width(paragraph) <= room:
            lines.append(paragraph)
            continue
        lines.append("")
        used = 0.0
        for word in re.findall(f" *(?:{MATHS}|[^ ])+", paragraph):
            # A word longer than a line, such as a path or a sentence in Chinese, is broken anywhere.
            is_too_long = len(re.sub(MATHS, "", word)) > LONGEST_WORD and width(word) > room
            for piece in re.findall(f"{MATHS}|.", word) if is_too_long else [word]:
                if used and used + width(piece) > room:
                    lines.append("")
                    used = 0
                    piece = piece.lstrip(" ")
                lines[-1] += piece
                used += width(piece)
    return [replace(text, words=line) for line in lines]


@lru_cache(maxsize=64)
def font(file: Path, size: int) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(file, size, layout_engine=ImageFont.Layout.BASIC)


def missing_letters(words: str, file: Path) -> str:
    """Those that the font draws as it does a character that no font has."""
    box = glyphs("\U0010fffd", file, 16).tobytes()
    letters = dict.fromkeys("".join(printable(words).split()))
    return "".join(letter for letter in letters if glyphs(letter, file, 16).tobytes() == box)


def printable(words: str) -> str:
    """The words with accents joined to their letters, which is how the font has them."""
    return unicodedata.normalize("NFC", words).replace("\n", " ")


@lru_cache(maxsize=4096)
def text_width(words: str, file: Path, size: int) -> float:
    return font(file, size).getlength(printable(words))


@lru_cache(maxsize=128)
def glyphs(words: str, file: Path, size: int) -> Image.Image:
    mask = Image.new("L", (int(text_width(words, file, size)) + size // 4 + 1, round(MASK_HEIGHT * size)))
    ImageDraw.Draw(mask).text((0, round(ABOVE * size)), printable(words), 255, font(file, size), anchor="ls")
    return mask


def legible(colour: tuple[float, float, float], theme: str) -> str:
    """A line's colour, made light or dark enough to be read on a card."""
    return hex_colour(0.45 + 0.55 * level if theme == "dark" else 0.6 * level for level in colour)


def hex_colour(colour: Iterable[float]) -> str:
    return "#" + bytes(round(255 * level) for level in colour).hex()


def numbers(values: Sequence[float], digits: int = 2) -> str:
    """In columns of a fixed width, so that they hold still as they change."""
    width = digits + 4
    largest = max(map(abs, values))
    if 1e-12 < largest < 10**-digits or largest >= 10 ** (width - 1):
        return " ".join(f"{value:z9.2e}" for value in values)

    def fitted(value: float) -> str:
        text = f"{value:z{width}.{digits}f}"
        return text if len(text) <= width else f"{value:z{width}.0f}"

    return " ".join(map(fitted, values))


def matrix_rows(title: str, matrix: Iterable[Any]) -> Iterator[Row]:
    yield ()
    yield (Text(title, "dim"),)
    for row in matrix:
        yield (Text(numbers(row), mono=True, wraps=False),)

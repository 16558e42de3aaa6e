"""Rows of text set as a picture that fits a given box."""

import unicodedata
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import groupby
from typing import Any

from PIL import Image, ImageDraw, ImageFont

from solar.files import DATA

SMALLEST = 6  # pixels
PADDING, SLIDER = 0.35, 6  # ems
INK_NAMES = "paper", "plain", "dim", "key", "good", "bad", "button"
INKS = {
    "dark": ("#161b26", "#f2f4f8", "#a9b3c7", "#ffc94d", "#7ee39a", "#ff8f85", "#2e384d"),
    "light": ("#e9edf4", "#10141c", "#465064", "#8a4a00", "#0b6b2c", "#b3130a", "#cfd7e5"),
}


@dataclass(frozen=True)
class Text:
    words: str
    ink: str = "plain"  # one of INK_NAMES, or #rrggbb
    mono: bool = False
    wraps: bool = True  # if not, the type shrinks until it fits
    action: tuple[Any, ...] = ()  # with one, it is a button
    slider: float | None = None  # where its knob is, from 0 to 1
    is_key: bool = False  # it is drawn as one on a keyboard


Row = tuple[Text, ...]  # one cell wraps; the cells of neighbouring rows of equal length line up
Panel = tuple[Row, ...]
Placed = tuple[Text, float, float]
Outline = tuple[float, float, float, float]  # left, top, right, bottom
Inks = dict[str, str]


def one_line(words: str, ink: str = "plain") -> Panel:
    return ((Text(words, ink),),) if words else ()


def set_panel(panel: Panel, size: int, box: tuple[int, int], theme: str) -> Image.Image:
    """The panel at the largest type size up to `size` that fits the box."""
    while True:
        margin = max(1, round(0.3 * size))
        placed, width, height = lay_out(panel, size, box[0] - 2 * margin)
        width, height = width + 2 * margin, height + 2 * margin
        if (width <= box[0] and height <= box[1]) or size <= SMALLEST:
            break
        size = min(size - 1, round(size * 0.96))

    inks = inks_of(theme)
    image = Image.new("RGB", (max(1, min(width, box[0])), max(1, min(height, box[1]))), inks["paper"])
    pen, image.info["spots"] = ImageDraw.Draw(image), []
    for text, x, y in placed:
        left, top = margin + x, margin + y
        if text.action or text.is_key:
            outline = left, top, left + span(text, size), top + 1.25 * size
            draw_control(pen, text, outline, size, inks)
            image.info["spots"] += [(text.action, *outline)] if text.action else []
            left += PADDING * size
        mask = glyphs(text.words, text.mono, size)
        image.paste(inks.get(text.ink, text.ink), (round(left), round(top)), mask)
    return image


def draw_control(pen: ImageDraw.ImageDraw, text: Text, outline: Outline, size: int, inks: Inks) -> None:
    left, top, right, bottom = outline
    pen.rounded_rectangle(outline, size / 4, inks["paper" if text.is_key else "button"], inks["button"], 2)
    if text.slider is not None:
        start, end, middle = left + size / 2, right - size / 2, (top + bottom) / 2
        pen.line([(start, middle), (end, middle)], inks["dim"], size // 8 + 1)
        pen.circle((start + text.slider * (end - start), middle), 0.4 * size, inks["key"])


def inks_of(theme: str) -> Inks:
    return dict(zip(INK_NAMES, INKS[theme], strict=True))


def span(text: Text, size: int) -> float:
    words = SLIDER * size if text.slider is not None else length(text.words, text.mono, size)
    return words + 2 * PADDING * size * bool(text.action or text.is_key)


def lay_out(panel: Panel, size: int, room: int) -> tuple[list[Placed], int, int]:
    placed: list[Placed] = []
    right, y = 0.0, 0
    for cells, group in groupby(panel, len):
        rows = list(group)
        has_buttons = any(text.action for row in rows for text in row)
        line_height = round((1.42 if has_buttons else 1.22) * size)
        if cells == 1 and not has_buttons:
            rows = [(line,) for (text,) in rows for line in wrapped(text, size, room)]
        x = 0.0
        for column in zip(*rows, strict=True):
            placed += [(text, x, y + index * line_height) for index, text in enumerate(column)]
            x += max(span(text, size) for text in column)
            right, x = max(right, x), x + (0.4 if has_buttons else 0.7) * size
        y += len(rows) * line_height if cells else line_height // 3  # an empty row is a small gap
    return placed, int(right) + 1, y


def wrapped(text: Text, size: int, room: int) -> list[Text]:
    lines = []
    for paragraph in text.words.expandtabs(4).splitlines() or [""]:
        if not text.wraps or length(paragraph, text.mono, size) <= room:
            lines.append(paragraph)
            continue
        # A word longer than a line, such as a path, is broken.
        most = max(1, int(room / (0.62 * size)))
        pieces = [word[at : at + most] for word in paragraph.split(" ") for at in range(0, len(word), most)]
        line, used = "", 0.0
        for piece in pieces:
            needed = length(f" {piece}", text.mono, size)
            if line and used + needed > room:
                lines.append(line)
                line, used = "", 0.0
            line, used = f"{line} {piece}" if line else piece, used + needed
        lines.append(line)
    return [Text(line, text.ink, text.mono) for line in lines]


@lru_cache(maxsize=64)
def font(mono: bool, size: int) -> ImageFont.FreeTypeFont:
    file = DATA / "fonts" / ("DejaVuSansMono.ttf" if mono else "DejaVuSans.ttf")
    return ImageFont.truetype(file, size, layout_engine=ImageFont.Layout.BASIC)


def printable(words: str) -> str:
    """Accents joined to their letters, which is how the font has them."""
    return unicodedata.normalize("NFC", words).replace("\n", " ")


@lru_cache(maxsize=4096)
def length(words: str, mono: bool, size: int) -> float:
    return font(mono, size).getlength(printable(words))


@lru_cache(maxsize=128)
def glyphs(words: str, mono: bool, size: int) -> Image.Image:
    mask = Image.new("L", (int(length(words, mono, size)) + size // 4 + 1, round(1.3 * size)))
    ImageDraw.Draw(mask).text((0, 0), printable(words), fill=255, font=font(mono, size))
    return mask


def legible(colour: tuple[float, float, float], theme: str) -> str:
    """A line's colour, made light or dark enough to be read on a card."""
    return ink_of(0.45 + 0.55 * level if theme == "dark" else 0.6 * level for level in colour)


def ink_of(colour: Iterable[float]) -> str:
    return "#" + bytes(round(255 * level) for level in colour).hex()


def numbers(values: Iterable[float], digits: int = 2) -> str:
    """In columns of a fixed width, so that they hold still as they change."""
    width, values = digits + 4, list(values)
    if not 10**-digits <= (largest := max(map(abs, values))) < 10 ** (width - 1) and largest > 1e-12:
        return " ".join(f"{value:z9.2e}" for value in values)

    def one(value: float) -> str:
        for form in f"z{width}.{digits}f", f"z{width}.0f":
            if len(text := format(value, form)) <= width:
                return text
        return format(value, f"{width}.0e")

    return " ".join(map(one, values))


def matrix_rows(title: str, matrix: Iterable[Iterable[float]]) -> Iterator[Row]:
    yield ()
    yield (Text(title, "dim"),)
    for row in matrix:
        yield (Text(numbers(row), mono=True, wraps=False),)

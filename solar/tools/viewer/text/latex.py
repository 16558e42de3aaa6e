"""LaTeX, as MathML, then as SVG, and then as part of a line of words. The notes and the slides use this.

latex2mathml reads it, and ziamath draws it. In between, we mend what they would set wrongly.
"""

import io
import re
from functools import lru_cache
from html import escape
from itertools import pairwise
from typing import Any
from xml.etree.ElementTree import Element, fromstring, tostring

from PIL import Image

from solar.files.errors import BadInput

MATHS = r"\$(?![\s$])[^$\n]+(?<!\s)\$(?!\w)"  # in a line of words. In "$5 and $6" there is none.
ABOVE = 0.95  # the room above a line's baseline, in ems
BELOW = 0.45
MASK_HEIGHT = 1.5
EM = 88  # units of an SVG that match one em of the text round it
RULE = 4  # the thickness of an array's lines, in those units
TABLE = r"(?s)\\begin{(array|\w?matrix)}(?:(?<=array})\s*{([^}]*)})?(.*?)\\end{\1}"
BRACKETS = set("()[]{}|‖⌊⌋⌈⌉⟨⟩")
BEFORE_SUBTRACTION = set(")]}|‖⌋⌉⟩!′")  # after any other operator, a minus is a sign


class Unsupported(BadInput):
    """LaTeX that would be drawn wrongly. A lesson of format 1 may hold it, and must still open."""


def pieces(words: str) -> list[str]:
    """Plain words and maths in turn, so that the maths is at the odd places."""
    return re.split(f"({MATHS})", words)


def to_mathml(latex: str, inline: bool = False) -> str:
    from ziamath.tex import tex2mml

    plain = re.sub(r"\\.", "", latex)
    if plain.count("{") != plain.count("}") or latex.count(r"\begin") != latex.count(r"\end"):
        raise BadInput("in this LaTeX, a { or a \\begin is not closed, or was never opened.")
    if "$" in plain:
        raise BadInput("write the LaTeX with no $ round it.")
    if re.search(r"[\x07\x08\t\x0c\r]", latex):
        raise BadInput("in \"double quotes\", TOML takes \\t or \\f for one character. Use 'single quotes'.")

    # Without a group of their own, a matrix's brackets grow as tall as the whole formula.
    latex = re.sub(r"(\\begin{\wmatrix})", r"{\1", latex.strip())
    latex = re.sub(r"(\\end{\wmatrix})", r"\1}", latex)
    text = re.sub(r"(<mtext[^>]*>)(.*?)(?=</mtext>)", escaped_words, tex2mml(latex, inline))
    if unknown := re.search(r">(\\[A-Za-z]+)<", text):
        raise BadInput(f"this LaTeX has no command {unknown[1]}.")
    if "<mi>&</mi>" in text:
        raise Unsupported("an & belongs inside a matrix, array, cases or aligned. For the sign, write \\&.")
    if re.search(r"<mtext[^>]*>[^<]*({|\\[A-Za-z])", text):
        raise Unsupported("\\text holds only plain words: no braces, commands or maths.")
    if "\\hdashline" in latex:
        raise Unsupported("an array's lines must be solid.")

    math = fromstring(re.sub(' xmlns="[^"]*"', "", text))
    mark_rules(math, latex)
    for parent in list(math.iter())[::-1]:  # the inner ones first
        space_out(parent)
    return tostring(math, encoding="unicode")


def escaped_words(text: re.Match[str]) -> str:
    """latex2mathml leaves the words of a \\text as they were typed, apart from their spaces."""
    words = re.sub(r"\\([&_%#$])", r"\1", text[2])
    return text[1] + escape(words).replace("&amp;#x", "&#x")


def mark_rules(math: Element, latex: str) -> None:
    """A word for each place where a line can go. latex2mathml miscounts them if an outer one has a line."""
    tables = [table for table in math.iter("mtable") if {"rowlines", "columnlines"} & set(table.attrib)]
    sources = [(columns, re.sub(TABLE, "", body)) for _, columns, body in re.findall(TABLE, latex)]
    ruled_sources = [(columns, body) for columns, body in sources if "|" in columns or "hline" in body]
    for table, (columns, body) in zip(tables, ruled_sources, strict=True):
        column_lines = ["solid" if "|" in gap else "none" for gap in re.split("[lcr]", columns)]
        row_lines = ["solid" if "hline" in row else "none" for row in body.split("\\\\")]
        table.attrib.update(columnlines=" ".join(column_lines), rowlines=" ".join(row_lines))


def space_out(element: Element) -> None:
    if element.tag == "mtable":
        element.attrib.setdefault("columnspacing", "0.9em")
        element.set("rowspacing", "0.4em")
    if element.tag == "mtr" and len(element):
        element[0].insert(0, Element("mspace", width="0.15em"))
        element[-1].append(Element("mspace", width="0.15em"))
    visible = [child for child in element if child.tag != "mspace" and not (child.text or "").isspace()]
    for before, child in pairwise([Element("mo"), *visible]):
        if child.text in BRACKETS and element.find("mtable") is None:
            child.attrib.setdefault("stretchy", "false")  # only \left and \right make one grow
        if child.text == "−" and before.tag == "mo" and before.text not in BEFORE_SUBTRACTION:
            child.attrib.update(lspace="0", rspace="0")


def typeset(latex: str, inline: bool = False) -> Element:
    import ziamath

    ziamath.config.svg2 = False
    ziamath.config.precision = 1
    try:
        math = ziamath.Math(fromstring(to_mathml(latex, inline)), size=100)
        add_rules(math.node)
        svg: Element = math.svgxml()
    except BadInput:
        raise
    except Exception as error:  # the two libraries raise many kinds, and most have no message
        raise BadInput(f"this LaTeX cannot be set ({type(error).__name__}). Is a part missing?") from None
    return svg


def add_rules(node: Any) -> None:
    """ziamath leaves out the | and the \\hline of an array."""
    from ziamath.drawable import HLine, VLine

    children = getattr(node, "nodes", [])
    for child in children:
        add_rules(child)
    if getattr(node, "mtag", "") != "mtable":
        return
    places = [(row, column) for row, cells in enumerate(node.element) for column in range(len(cells))]
    rows: dict[int, list[float]] = {}  # the edges of the cells in each; y is downward
    columns: dict[int, list[float]] = {}
    for (row, column), cell, (x, y) in zip(places, children, node.nodexy, strict=True):
        rows.setdefault(row, []).extend([y - cell.bbox.ymax, y - cell.bbox.ymin])
        columns.setdefault(column, []).extend([x, x + cell.bbox.xmax])
    xs = gaps(list(columns.values()))
    ys = gaps(list(rows.values()))
    for x in ruled(xs, node.element.get("columnlines", "")):
        node.nodes.append(VLine(ys[-1] - ys[0], RULE, node.style))
        node.nodexy.append((x, ys[0]))
    for y in ruled(ys, node.element.get("rowlines", "")):
        node.nodes.append(HLine(xs[-1] - xs[0], RULE, node.style))
        node.nodexy.append((xs[0], y - RULE / 2))


def gaps(edges: list[list[float]]) -> list[float]:
    """Where a line can go: before the first row or column, between each two, and after the last."""
    between = [(max(first) + min(second)) / 2 for first, second in pairwise(edges)]
    return [min(edges[0]) - 2 * RULE, *between, max(edges[-1]) + 2 * RULE]


def ruled(places: list[float], lines: str) -> list[float]:
    return [place for place, kind in zip(places, lines.split(), strict=False) if kind == "solid"]


@lru_cache(maxsize=256)
def maths_mask(maths: str, size: int) -> Image.Image:
    """It has the height and the baseline of a line of words. A tall formula shrinks to fit."""
    from resvg_py import svg_to_bytes

    svg = typeset(maths.strip("$"), inline=True)
    left, top, width, height = map(float, svg.attrib["viewBox"].split())
    em = max(EM, -top / ABOVE, (top + height) / BELOW)  # of the words, in the SVG's units
    text = cropped(svg, left, -ABOVE * em, max(1, width), MASK_HEIGHT * em)
    data = svg_to_bytes(text, height=round(MASK_HEIGHT * size))
    return Image.open(io.BytesIO(data)).getchannel("A")


def cropped(svg: Element, left: float, top: float, width: float, height: float) -> str:
    svg.attrib.update(viewBox=f"{left} {top} {width} {height}", width=str(width), height=str(height))
    return tostring(svg, encoding="unicode")

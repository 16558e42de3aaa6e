"""A shader as text, with each value beside the line that set it."""

import re
from collections import defaultdict
from typing import Any

from .job import Report
from .report import table
from .source.functions import all_functions

WIDEST_CODE = 66  # a longer line has its values below it
WIDEST_VALUES = 56
MOST_LINES = 60  # of one shader, unless all is asked for. main() and any function with a warning go first.


def spell(value: Any) -> str:
    """As GLSL would write it, to three or four figures."""
    if isinstance(value, list):
        return f"({', '.join(spell_all(value))})"
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, float):
        return f"{value:z.4g}" if abs(value) >= 1 else f"{value:z.3g}"
    return "not reached" if value is None else str(value)


def spell_all(numbers: list[Any]) -> list[str]:
    """What is only rounding error beside its neighbours is written as 0."""
    floats = [abs(number) for number in numbers if isinstance(number, float)]
    noise = 1e-7 * max(floats, default=0)
    return ["0" if isinstance(number, float) and abs(number) < noise else spell(number) for number in numbers]


def as_rows(numbers: Any, has_corners: bool) -> list[str]:
    """A matrix takes a line for each row, and a vertex shader's value one for each corner, if they differ."""
    if has_corners and numbers.count(numbers[0]) < len(numbers):
        return [spell(corner) for corner in numbers]
    if has_corners:
        numbers = numbers[0]
    if isinstance(numbers, list) and isinstance(numbers[0], list):
        return table([spell_all(row) for row in numbers], right_aligned_from=0)
    return [spell(numbers)]


def assignment(value: Report, has_corners: bool = False) -> list[str]:
    """`name = value`, on as many lines as it needs."""
    name = value["name"]
    if value["kind"] == "return":
        name = re.sub(r"^\w+", r"\g<0>()", name)
    if value["value"] is None:
        return [f"{name}: not reached"]
    rows = []
    turns = [*value.get("turns", []), (value.get("turn", 1), value["value"])]
    for turn, numbers in turns:
        rows += as_rows(numbers, has_corners)
        if turns[-1][0] > 1:
            rows[-1] += f" in iteration {turn:,}"
    is_matrix = not rows[0].startswith("(") and "  " in rows[0]
    if len(", ".join(rows)) < WIDEST_VALUES and not is_matrix:
        rows = [", ".join(rows)]
    return [f"{name} = {rows[0]}", *(f"{' ' * len(name)}   {row}" for row in rows[1:]), *about_texture(value)]


def about_texture(value: Report) -> list[str]:
    if "wrap" not in value:
        return []
    if not value["texture"]:
        return ["  no texture is bound to its unit"]
    wraps = " and ".join(dict.fromkeys(value["wrap"]))
    lines = [
        f"  texture {value['texture']}: {value['format'] or 'unknown format'}, wrap {wraps}",
        "  min filter {}, mag filter {}".format(*value["filter"]),
    ]
    earlier = value.get("earlier") or {}
    if "wrote" in earlier:
        lines.append(f"  draw {earlier['draw']} wrote {spell(earlier['wrote'])} there")
    if "stored" in earlier:
        lines.append(f"  {spell(earlier['stored'])} was stored")
    if earlier:
        lines.append(f"  to look there: {earlier['command']}")
    return lines


def chosen_lines(shader: Report, beside: dict[int | None, list[str]]) -> list[int]:
    """The functions that were reached, as far as there is room, and any other line that has a value."""
    sites = {warning["site"] for warning in shader["warnings"]}
    warned = {warning["line"] for warning in shader["warnings"]}
    warned |= {value["line"] for value in shader["values"] if value["site"] in sites}
    reached = {value["line"] for value in shader["values"] if value["times"] and value["line"]}

    text = shader["text"]
    chosen = set(reached)
    optional = []
    for function in all_functions(text):
        first = shader["line"] + text.count("\n", 0, function.start)
        lines = range(first, first + text.count("\n", function.start, function.end) + 1)
        if function.name.text == "main" or warned.intersection(lines):
            chosen.update(lines)
        elif reached.intersection(lines):
            chosen.difference_update(lines)
            optional.append(lines)
    for lines in reversed(optional):  # the last in the text is the nearest to main()
        if sum(len(beside[line]) or 1 for line in (*chosen, *lines)) <= MOST_LINES:
            chosen.update(lines)
    return sorted(chosen)


def listing(shader: Report, shows_all: bool, has_corners: bool) -> list[str]:
    beside: dict[int | None, list[str]] = defaultdict(list)  # by line. OpenGL's own inputs are under None.
    for value in shader["values"]:
        beside[value["line"]] += assignment(value, has_corners)

    code = dict(enumerate(shader["text"].expandtabs(4).splitlines(), shader["line"]))
    if not shows_all:
        code = {line: code[line].partition("//")[0] for line in chosen_lines(shader, beside)}
        code = {line: text for line, text in code.items() if text.strip()}

    width = max((len(text.rstrip()) for line, text in code.items() if beside[line]), default=0)
    digits = len(str(max(code, default=0)))
    margin = " " * (digits + 2 + min(width, WIDEST_CODE))
    lines = [f"{margin}  | {text}" for text in beside[None]]
    for number, text in code.items():
        numbered = f"{number:{digits}}  {text.rstrip()}"
        texts = beside[number]
        if texts and len(numbered) <= len(margin):
            numbered = f"{numbered.ljust(len(margin))}  | {texts.pop(0)}"
        lines += [numbered, *(f"{margin}  | {text}" for text in texts)]
    return lines

"""A probe's report as text: the pixel's history, and the shader with its values."""

import re
from collections import defaultdict
from typing import Any

from .job import Report
from .report import places_told_apart, table, wrapped

WIDEST_CODE = 66  # a longer line has its values below it
PRIMITIVES = {1: "Point", 2: "Line", 3: "Triangle"}


def spell(value: Any) -> str:
    """As GLSL would write it, to three or four figures."""
    if isinstance(value, list):
        return f"({', '.join(spell_all(value))})"
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, float):
        return f"{value:z.4g}" if abs(value) >= 1 else f"{value:z.3g}"
    return str(value)


def spell_all(numbers: list[Any]) -> list[str]:
    """What is only rounding error beside its neighbours is written as 0."""
    floats = [abs(number) for number in numbers if isinstance(number, float)]
    noise = 1e-7 * max(floats, default=0)
    return ["0" if isinstance(number, float) and abs(number) < noise else spell(number) for number in numbers]


def assignment(value: Report) -> list[str]:
    """`name = value`. A matrix takes a line for each row."""
    name = value["name"]
    if value["kind"] == "return":
        name = re.sub(r"^\w+", r"\g<0>()", name)
    numbers = value["value"]
    if numbers is None:
        return [f"{name}: not reached"]
    lines = [f"{name} = {spell(numbers)}"]
    if isinstance(numbers, list) and isinstance(numbers[0], list):
        rows = table([spell_all(row) for row in numbers], right_aligned_from=0)
        lines = [f"{name} = {rows[0]}", *(f"{' ' * len(name)}   {row}" for row in rows[1:])]
    if value.get("times", 1) > 1:
        lines[0] += f", the last of {value['times']:,}"
    if "framebuffer" in value:
        lines[0] += f", where there is the picture of --framebuffer {value['framebuffer']}"
    elif "texture" in value:
        lines[0] += f", where there is texture {value['texture']}"
    return lines


def section(heading: str, lines: list[str]) -> str:
    return "\n".join([heading, *(f"  {line}".rstrip() for line in lines)])


def probe_as_text(report: Report) -> str:
    x, y = report["pixel"]
    colour = f"is {spell(report['rgb'])}" if report["rgb"] else "has no colour that I can read"
    paragraphs = [f"Pixel {x},{y} of frame {report['frame']:,} {colour}.", history(report["history"])]
    uniforms = [value for value in report["values"] if value["kind"] == "uniform"]
    if report["primitive"]:
        paragraphs.append(primitive(report))
    if uniforms:
        paragraphs.append(section("Uniforms", [line for value in uniforms for line in assignment(value)]))
    if report["shader"]:
        paragraphs.append(listing(report["shader"], report["values"]))
    for warning in report["warnings"]:
        paragraphs.append(wrapped(f"{warning['file']}:{warning['line']}: {warning['message']}"))
    return "\n\n".join([*paragraphs, *map(wrapped, report["unexamined"])])


def history(events: list[Report]) -> str:
    if not events:
        return "No clear or draw that I examined covers it in this frame."
    rows = []
    for place, event in zip(places_told_apart(events), events, strict=True):
        number = f"draw {event['draw']}" if event["draw"] else ""
        has_colour = event["rgb"] and event["outcome"] in ("cleared", "written", "blended", "copied")
        outcome = ": ".join(filter(None, [event["outcome"], event["detail"]]))
        rows.append([place, number, spell(event["rgb"]) if has_colour else "", outcome])
    return section("History", table(rows))


def primitive(report: Report) -> str:
    found = report["primitive"]
    rows = [["weight", *map(spell, found["weights"])]]
    for value in report["values"]:
        if value["kind"] in ("attribute", "position"):
            rows.append([value["name"], *map(spell, value["value"])])
    heading = f"{PRIMITIVES[len(found['weights'])]} {found['number']:,} of draw {report['draw']}"
    if found["others_as_near"]:
        heading += f". It may be another: {found['others_as_near'] + 1:,} have the same depth here"
    return section(heading, table(rows))


def listing(shader: Report, values: list[Report]) -> str:
    beside: dict[int | None, list[str]] = defaultdict(list)
    for value in values:
        if "line" in value:
            beside[value["line"]] += assignment(value)
    code = dict(enumerate(shader["text"].expandtabs(4).splitlines(), shader["line"]))
    for line in code.keys() & beside.keys():
        code[line] = code[line].partition("//")[0]  # values take the place of a comment
    width = max((len(code[line].rstrip()) for line in beside if line in code), default=0)
    width = min(width, WIDEST_CODE)
    digits = len(str(max(code)))
    margin = " " * (digits + 2 + width)

    lines = [f"{margin}  | {text}" for text in beside[None]]  # OpenGL's own inputs
    for number, text in code.items():
        numbered = f"{number:{digits}}  {text.rstrip()}"
        texts = beside[number]
        if texts and len(numbered) <= len(margin):
            numbered = f"{numbered.ljust(len(margin))}  | {texts.pop(0)}"
        lines += [numbered, *(f"{margin}  | {text}" for text in texts)]
    return section(f"Fragment shader, in {shader['file']}" if shader["file"] else "Fragment shader", lines)


def picture_as_text(report: Report) -> str:
    where = f"frame {report['frame']:,}"
    if report["framebuffer"]:
        where += f", framebuffer {report['framebuffer']}"
    count = f"`{report['name']}` is set in {report['pixels']:,} pixels of {where}."
    lines = [f"{count} The others are chequered."]
    if report["min"] is not None:
        lines.append(f"It runs from {spell(report['min'])} to {spell(report['max'])}.")
        scale = f"{spell(report['black'])} is painted dark, and {spell(report['white'])} bright."
        if isinstance(report["min"], list):
            scale += " x, y and z are red, green and blue."
        lines.append(scale)
    if report["not_finite"]:
        lines.append(f"It is NaN or infinite in {report['not_finite']:,} pixels, which are magenta.")
    return "\n".join([*lines, *map(wrapped, report["unexamined"])])

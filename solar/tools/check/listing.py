"""A probe's report as text: the pixel's history, and the shader with its values."""

import re

from .job import Report
from .report import places_told_apart, table, wrapped
from .shader_listing import assignment, listing, spell
from .source.tokens import words

PRIMITIVES = {1: "Point", 2: "Line", 3: "Triangle"}
MOST_EVENTS = 12  # of a history, unless all is asked for
LATER_ELEMENT = re.compile(r"\[([4-9]|\d\d+)]")  # of an array
BRIEF = "This leaves out what was not reached or read, and what there is no room for. To see it, add --all."


def section(heading: str, lines: list[str]) -> str:
    return "\n".join([heading, *(f"  {line}".rstrip() for line in lines)])


def probe_as_text(report: Report, shows_all: bool = False) -> str:
    x, y = report["pixel"]
    paragraphs = [f"Pixel {x},{y} of frame {report['frame']:,} {about_colour(report)}."]
    for warning in report["warnings"]:
        paragraphs.append(wrapped(f"Warning: {warning['file']}:{warning['line']}: {warning['message']}"))
    paragraphs.append(history(report["history"], shows_all))

    listings = []
    if vertex := report["vertex_shader"]:
        lines = listing(vertex, shows_all, has_corners=True)
        listings.append(section(f"Vertex shader{in_file(vertex)}, at each vertex", lines))
    if fragment := report["shader"]:
        lines = listing(fragment, shows_all, has_corners=False)
        listings.append(section(f"Fragment shader{in_file(fragment)}", lines))

    uniforms = [value for value in report["values"] if value["kind"] == "uniform"]
    if vertex and not shows_all:
        read = set(words(" ".join(listings)))
        uniforms = [value for value in uniforms if words(value["name"])[-1] in read]
        uniforms = [value for value in uniforms if not LATER_ELEMENT.search(value["name"])]
    if uniforms:
        paragraphs.append(section("Uniforms", [line for value in uniforms for line in uniform(value)]))
    if report["primitive"]:
        paragraphs.append(primitive(report))
    paragraphs += listings
    if listings and not shows_all:
        paragraphs.append(BRIEF)
    return "\n\n".join([*paragraphs, *map(wrapped, report["unexamined"])])


def about_colour(report: Report) -> str:
    return f"is {spell(report['rgb'])}" if report["rgb"] else "has no colour that I can read"


def uniform(value: Report) -> list[str]:
    first, *others = assignment(value)
    if "set_at" in value:
        first += f"  (set at {value['set_at']})" if value["set_at"] else "  (never set by the program)"
    return [first, *others]


def in_file(shader: Report) -> str:
    return f", in {shader['file']}" if shader["file"] else ""


def history(events: list[Report], shows_all: bool) -> str:
    if not events:
        return "No clear or draw that I examined covers it in this frame."
    rows = []
    for place, event in zip(places_told_apart(events), events, strict=True):
        number = f"draw {event['draw']} {event['body']}".strip() if event["draw"] else ""
        has_colour = event["rgb"] and event["outcome"] in ("cleared", "written", "blended", "copied")
        outcome = ": ".join(filter(None, [event["outcome"], event["detail"]]))
        rows.append([place, number, spell(event["rgb"]) if has_colour else "", outcome])
    if len(rows) > MOST_EVENTS and not shows_all:
        return section(f"History: the last {MOST_EVENTS} of {len(rows):,}", table(rows[-MOST_EVENTS:]))
    return section("History", table(rows))


def primitive(report: Report) -> str:
    found = report["primitive"]
    name = f"{PRIMITIVES[len(found['weights'])]} {found['number']:,} of draw {report['draw']}"
    text = f"{name} is here. Its vertices' weights are {spell(found['weights'])}."
    if found["others_as_near"]:
        text += f" It may be another: {found['others_as_near'] + 1:,} have the same depth here."
    return wrapped(text)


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

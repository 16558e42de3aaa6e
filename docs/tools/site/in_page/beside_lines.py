"""The probe's values as the editor shows them: each has a line, a text, and what a click on it asks."""

from collections.abc import Iterator

import numpy as np

from solar.tools.check.job import Report
from solar.tools.check.listing import LATER_ELEMENT
from solar.tools.check.shader_listing import assignment
from solar.tools.check.source.tokens import words


def values_for_editor(answer: Report) -> Iterator[Report]:
    """The fragment shader's come last. Only they can be painted, and then not a matrix."""
    vertex = answer["vertex_shader"]
    if vertex and vertex["file"]:
        yield from uniforms(vertex, answer)
        for value in vertex["values"]:
            yield beside(vertex, value["line"], assignment(value, has_corners=True))

    fragment = answer["shader"]
    if not fragment or not fragment["file"]:
        return
    yield from uniforms(fragment, answer)
    for value in fragment["values"]:
        lines = assignment(value)
        can_paint = value["times"] and np.ndim(value["value"]) < 2
        painting = {"name": value["name"], "site": value["site"]} if can_paint else None
        if earlier := value.get("earlier"):
            yield beside(fragment, value["line"], lines[:-1], painting)  # the last is a command
            question = {"pixel": earlier["pixel"], "framebuffer": earlier["framebuffer"]}
            yield beside(fragment, value["line"], ["Look in the earlier pass"], question)
        else:
            yield beside(fragment, value["line"], lines, painting)


def uniforms(shader: Report, answer: Report) -> Iterator[Report]:
    """Each goes beside its declaration."""
    for number, line in enumerate(shader["text"].splitlines(), shader["line"]):
        declared = words(line.partition("//")[0])
        for value in answer["values"] if "uniform" in declared else ():
            is_declared = value["kind"] == "uniform" and words(value["name"])[0] in declared
            if is_declared and not LATER_ELEMENT.search(value["name"]):
                yield beside(shader, number, assignment(value))


def beside(shader: Report, line: int | None, text: list[str], question: Report | None = None) -> Report:
    """OpenGL's own inputs have no line. They get line 0, which the editor passes over."""
    return {"file": shader["file"], "line": line or 0, "text": "\n".join(text), "question": question}

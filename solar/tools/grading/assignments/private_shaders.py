"""A lecturer's private shader as students get it. It is built from what is allowed, and not cut down."""

import re
from collections.abc import Collection
from contextlib import suppress
from dataclasses import dataclass
from itertools import pairwise

from solar.files.errors import BadInput
from solar.tools.check.source.declarations import QUALIFIERS, declared, skip_qualifiers
from solar.tools.check.source.functions import all_functions, statements
from solar.tools.check.source.tokens import (
    COMMENT,
    Token,
    directives,
    find,
    tokenize,
    without_comments,
    words,
)

INTERFACE = {"in", "out", "uniform"}
NOT_TYPES = {"return", "else", "do", "case", *QUALIFIERS}


@dataclass(frozen=True)
class Part:
    """A function, a declaration, or a line for the preprocessor."""

    start: int
    end: int
    defines: set[str]  # it is empty for what every function may count on, such as `#version` or a uniform
    uses: set[str]


def parts_of(source: str) -> list[Part]:
    code = without_comments(source)
    parts = []
    for tokens in statements(source):
        start = tokens[0].start
        end = tokens[-1].end
        with suppress(IndexError, ValueError):  # it is not valid GLSL, which the compiler reports
            defines = names_defined(tokens)
            parts.append(Part(start, end, defines, names_used(code[start:end]) - defines))
    for line in directives(code):
        if not any(part.start < line.start < part.end for part in parts):
            names = words(line.text)
            defines = set(names[1:2]) if names[:1] == ["define"] else set()
            parts.append(Part(line.start, line.end, defines, set(names)))
    return sorted(parts, key=lambda part: part.start)


def names_defined(tokens: list[Token]) -> set[str]:
    qualifiers = {token.text for token in tokens[: skip_qualifiers(tokens)]}
    if qualifiers & INTERFACE or tokens[0].text in ("precision", ";"):
        return set()
    variables = {variable.name for variable in declared(tokens[: find(tokens, 0, ";")])}
    return variables or {tokens[find(tokens, 0, "(", "{") - 1].text}  # a function's, or a struct's


def names_used(code: str) -> set[str]:
    """Leaving out members, and the names that the code declares for itself."""
    used = set()
    own = set()
    for before, word in pairwise(["", *(token.text for token in tokenize(code))]):
        if before.isidentifier() and before not in NOT_TYPES:
            own.add(word)
        elif before != ".":
            used.add(word)
    return used - own


def names_needed(names: Collection[str], parts: list[Part]) -> set[str]:
    """These names, all that their definitions use, and so on."""
    needed = set(names)
    while True:
        used = set().union(*(part.uses for part in parts if not part.defines or part.defines & needed))
        if used <= needed:
            return needed
        needed |= used


def starter(file: str, blank: str, tasks: list[str], give: set[str], public_comments: str) -> str:
    """Its inputs and outputs, main(), the tasks, `give`, and what those need. `blank` has its tasks cut."""
    parts = parts_of(blank)
    allowed = names_needed({"main", *tasks, *give}, parts)
    functions = [function.name.text for function in all_functions(blank)]
    for name in allowed - give:
        if functions.count(name) > 1:
            advice = "Rename any that holds an answer. If students may see them all, list it under `give`."
            raise BadInput(
                f"{file}: the handout needs {name}, and several functions have that name. {advice}"
            )

    text = ""
    previous_end = 0
    for part in parts:
        if part.defines & allowed or not part.defines:
            code = without_comments(blank[part.start : part.end])
            if part.defines - allowed or re.search(r"\n\s*#\s*if", code):
                advice = "Define each name by itself, and with no #if inside it."
                raise BadInput(f"{file}: the handout needs `{code.splitlines()[0]}`. {advice}")
            text += blank[previous_end : part.end]  # with the comments above it
        previous_end = part.end

    def if_public(comment: re.Match[str]) -> str:
        said = comment[0].strip(" \t/*")
        return comment[0] if said in public_comments or said.startswith("TODO: task") else ""

    return COMMENT.sub(if_public, text) + "\n"


def with_private_helpers(shader: str, names: list[str], other_task: str) -> str:
    """Those tasks' functions, and renamed copies of whatever they need that a handout lacks."""
    parts = parts_of(shader)
    no_tasks = [part for part in parts if part.defines.isdisjoint([*names, other_task])]
    given = names_needed(["main", other_task], no_tasks) - set(names)
    private = [part for part in parts if part.defines - given]
    needed = names_needed(names, private)
    text = "\n".join(shader[part.start : part.end] for part in private if part.defines & needed)
    for helper in set().union(*(part.defines for part in private)) - set(names):
        text = re.sub(rf"(?<![.\w]){helper}\b", f"reference_{helper}", text)
    return without_comments(text)

"""The functions and constants of a private shader that only a task uses. They are part of its answer."""

import re

from solar.files.shader_text import find_functions, without_comments


def spans(text: str) -> dict[str, tuple[int, int]]:
    found = {name: (function.start, function.end) for name, function in find_functions(text).items()}
    constants = re.finditer(r"(?m)^const\s+\w+\s+(\w+)[^;]*;", without_comments(text))
    return dict(
        sorted((found | {each[1]: each.span() for each in constants}).items(), key=lambda item: item[1])
    )


def reached(text: str, name: str) -> set[str]:
    code, places, found, waiting = without_comments(text), spans(text), set(), [name]
    while waiting:
        found.add(name := waiting.pop())
        waiting += set(re.findall(r"\w+", code[slice(*places[name])])) & places.keys() - found
    return found


def standing_alone(text: str, name: str) -> str:
    """A function on one line, after its own copies of what a handout may have left out."""
    helpers, code = reached(text, name) - {name}, without_comments(text)
    code = " ".join(code[slice(*span)] for each, span in spans(text).items() if each in {*helpers, name})
    return " ".join(re.sub(r"\w+", lambda word: f"{name}_" * (word[0] in helpers) + word[0], code).split())


def without_helpers(text: str, tasks: list[str]) -> str:
    """The shader with its tasks cut, less what nothing leads to any more, and the comments above that."""
    needed = set().union(*(reached(text, name) for name in ("main", *tasks)))
    for name, (start, end) in reversed(spans(text).items()):
        if name not in needed:
            text = re.sub(r"(?://.*\n)*\Z", "", text[:start]) + re.sub(r"\A.*\n*", "", text[end:])
    return text

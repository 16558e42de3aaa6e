"""The functions, constants and macros of a private shader that only a task uses: part of its answer."""

import re

from solar.files.shader_text import find_functions, without_comments

DEFINITIONS = r"(?m)^const\s+\w+\s+(\w+)[^;]*;", r"(?m)^[ \t]*#[ \t]*define[ \t]+(\w+)(?:.*\\\n)*.*"
PROTOTYPE = r"\w+\s+\w+\s*\([^()]*\)\s*;"


def spans(text: str) -> dict[str, tuple[int, int]]:
    """Where each is defined, in order. What is defined inside a function goes with that."""
    functions = {name: (function.start, function.end) for name, function in find_functions(text).items()}
    found = dict(functions)
    for pattern in DEFINITIONS:
        for match in re.finditer(pattern, without_comments(text)):
            if not any(start < match.start() < end for start, end in functions.values()):
                found[match[1]] = match.span()
    return dict(sorted(found.items(), key=lambda item: item[1]))


def reached(text: str, names: set[str]) -> set[str]:
    code = without_comments(text)
    places = spans(text)
    found = set()
    waiting = list(names)
    for name in waiting:  # which grows
        if name in places and name not in found:
            found.add(name)
            waiting += re.findall(r"\w+", code[slice(*places[name])])
    return found


def standing_alone(text: str, name: str) -> str:
    """A function, after its own copies of what a handout may have left out."""
    helpers = reached(text, {name}) - {name}
    code = without_comments(text)
    code = "\n".join(code[slice(*span)] for each, span in spans(text).items() if each in {*helpers, name})
    return re.sub(r"\w+", lambda word: f"{name}_{word[0]}" if word[0] in helpers else word[0], code)


def without_helpers(text: str, kept: list[str]) -> str:
    """The shader with its tasks cut, less what nothing leads to any more, and the comments above that."""
    places = spans(text)
    rest = without_comments(text)
    for start, end in reversed(places.values()):
        rest = rest[:start] + rest[end:]
    declared = re.findall(r"\w+", re.sub(PROTOTYPE, "", rest))  # as by `uniform Light lights[COUNT];`
    needed = reached(text, {"main", *kept, *declared})
    for name, (start, end) in reversed(places.items()):
        if name not in needed:
            before = re.sub(r"(?m)(?:^[ \t]*//.*\n)*\Z", "", text[:start])
            text = before + re.sub(r"\A[ \t]*(//.*)?\n*", "", text[end:])
    return text


def with_only_public_comments(text: str, public: str) -> str:
    """A lecturer's own comment may hold an answer. One stays only if its words are in `public`."""

    def keep(comment: re.Match[str]) -> str:
        words = comment[0].strip(" \t/*")
        return comment[0] if words in public or words.startswith("TODO: task") else ""

    return re.sub(r"[ \t]*(//[^\n]*|/\*.*?\*/)", keep, text, flags=re.DOTALL)

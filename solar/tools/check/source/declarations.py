"""GLSL's types, and the declarations that give names to variables of them."""

import re
from collections.abc import Collection
from typing import NamedTuple

from .tokens import Token, closing, split, text_of

QUALIFIERS = {"const", "in", "out", "inout", "uniform", "buffer", "attribute", "varying", "layout"}
QUALIFIERS |= {"flat", "smooth", "noperspective", "centroid", "sample", "invariant", "precise"}
QUALIFIERS |= {"lowp", "mediump", "highp", "readonly", "writeonly", "restrict", "coherent", "volatile"}
KEYWORDS = {"return", "precision", "struct"}  # a name may follow these, yet they are not types
NUMERIC = re.compile(r"float|double|u?int|bool|[biud]?vec(\d)|d?mat(\d)(?:x(\d))?")


class Variable(NamedTuple):
    name: str
    type: str
    line: int = 0
    qualifiers: Collection[str] = ()
    length: str | None = None  # of an array, as it is written
    is_initialised: bool = False


def shape_of(type_name: str) -> tuple[int, int]:
    """The columns and rows of a scalar, a vector or a matrix. Any other type has none."""
    numeric = NUMERIC.fullmatch(type_name)
    if not numeric:
        return 0, 0
    length, columns, rows = numeric.groups()
    return int(columns or 1), int(rows or columns or length or 1)


def skip_qualifiers(tokens: list[Token]) -> int:
    """The index of the first token that is not a qualifier."""
    index = 0
    while index < len(tokens) and tokens[index].text in QUALIFIERS:
        if tokens[index].text == "layout":
            index = closing(tokens, index + 1)
        index += 1
    return index


def array_length(tokens: list[Token]) -> tuple[str | None, list[Token]]:
    """What is in the square brackets that these tokens open with, if they do, and the tokens after them."""
    if text_of(tokens[:1]) != "[":
        return None, tokens
    end = closing(tokens, 0)
    return text_of(tokens[1:end]), tokens[end + 1 :]


def declared(tokens: list[Token]) -> list[Variable]:
    """The variables of a statement such as `in vec3 a, b[2]`. Any other statement has none."""
    start = skip_qualifiers(tokens)
    type_name = text_of(tokens[start : start + 1])
    if not type_name.isidentifier() or type_name in KEYWORDS:
        return []
    qualifiers = {token.text for token in tokens[:start]}
    shared_length, rest = array_length(tokens[start + 1 :])  # as in `float[2] a, b`
    variables = []
    for name, *after in split(rest, ","):
        length, after = array_length(after)
        if not name.text.isidentifier() or (after and after[0].text != "="):
            return []
        if length is None:
            length = shared_length
        variables.append(Variable(name.text, type_name, name.line, qualifiers, length, bool(after)))
    return variables

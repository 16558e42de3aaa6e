"""The statements at the top level of a shader, and the functions among them."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache

from .declarations import declared
from .tokens import Token, closing, find, split, text_of, tokenize, without_comments


@dataclass(frozen=True)
class Function:
    """Each number is a position in the shader's text."""

    name: Token
    return_type: str
    parameter_types: list[str]
    start: int
    body: int  # the opening brace
    end: int


def starts_function(tokens: list[Token], index: int) -> bool:
    stop = find(tokens, index, ";", "{", "=")
    return text_of(tokens[stop - 1 : stop + 1]) == "){"


def statements(source: str) -> Iterator[list[Token]]:
    """As far as the first bracket that is never closed. The compiler reports that one."""
    tokens = tokenize(without_comments(source))
    start = 0
    with suppress(IndexError):
        while start < len(tokens):
            if starts_function(tokens, start):
                end = closing(tokens, find(tokens, start, "{"))
            else:
                end = find(tokens, start, ";")
            yield tokens[start : end + 1]
            start = end + 1


@lru_cache(maxsize=16)
def all_functions(source: str) -> list[Function]:
    """In order. A name that is overloaded comes more than once."""
    found = []
    for tokens in statements(source):
        with suppress(IndexError, ValueError):  # its first line is not valid GLSL
            if starts_function(tokens, 0):
                found.append(as_function(tokens))
    return found


def as_function(tokens: list[Token]) -> Function:
    bracket = find(tokens, 0, "(")
    brace = find(tokens, 0, "{")
    (result,) = declared(tokens[:bracket])
    parameters = split(tokens[bracket + 1 : brace - 1], ",")
    types = [variable.type for parameter in parameters for variable in declared(parameter)]
    return Function(
        tokens[bracket - 1], result.type, types, tokens[0].start, tokens[brace].start, tokens[-1].end
    )


def find_functions(source: str) -> dict[str, Function]:
    """By name. Of several with one name, it has the last."""
    return {function.name.text: function for function in all_functions(source)}

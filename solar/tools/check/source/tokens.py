"""GLSL text as a list of tokens."""

import re
from collections.abc import Callable
from typing import NamedTuple

COMMENT = re.compile(r"//[^\n]*|/\*.*?(?:\*/|\Z)", re.DOTALL)
TOKEN = re.compile(
    r"""(?P<directive> \# (?: \\\r?\n | [^\n] )* )
    | [A-Za-z_]\w*
    | \.?\d [\w.]* (?: (?<=[eE]) [-+]\d+ [fF]? )?
    | \+\+ | -- | <<= | >>= | [-+*/%&|^<>=!]=
    | \S""",
    re.VERBOSE,
)
CONDITIONAL = re.compile(r"\s*#\s*(if|ifdef|ifndef|elif|else|endif)\b")
ALIAS = re.compile(r"(?m)^[ \t]*#[ \t]*define[ \t]+(\w+)[ \t]+([A-Za-z_]\w*)\s*?$")
OPENING = "(", "[", "{"
CLOSING = ")", "]", "}"


class Token(NamedTuple):
    text: str
    start: int  # in the source
    end: int
    line: int


def without_comments(source: str) -> str:
    """Comments become spaces, so that all else keeps its line and column."""
    return COMMENT.sub(lambda comment: re.sub(r"[^\n]", " ", comment[0]), source)


def without_dead_branches(code: str, compiles: Callable[[str], bool]) -> str:
    """Blank the lines that an #if leaves out. The compiler says which: an #error there does no harm."""
    lines = code.split("\n")
    kept = []
    is_live = True
    for number, line in enumerate(lines, 1):
        if CONDITIONAL.match(line):
            is_live = not compiles("\n".join([*lines[:number], "#error", *lines[number:]]))
        kept.append(line if is_live and not CONDITIONAL.match(line) else "")
    return "\n".join(kept)


def tokenize(code: str) -> list[Token]:
    """The tokens of text that has no comments. Lines for the preprocessor are passed over.

    A macro that is only another name for a type or a variable is replaced by that name.
    """
    aliases = dict(ALIAS.findall(code))
    tokens = []
    line = 1
    position = 0
    for match in TOKEN.finditer(code):
        line += code.count("\n", position, match.start())
        position = match.start()
        if not match["directive"]:
            tokens.append(Token(aliases.get(match[0], match[0]), position, match.end(), line))
    return tokens


def directives(code: str) -> list[Token]:
    """The preprocessor's lines, in text that has no comments. Their line numbers are not counted."""
    return [Token(match[0], *match.span(), 0) for match in TOKEN.finditer(code) if match["directive"]]


def words(source: str) -> list[str]:
    return re.findall(r"[A-Za-z_]\w*", without_comments(source))


def version(source: str) -> int:
    stated = re.search(r"#\s*version\s+(\d+)", source)
    return int(stated[1]) if stated else 110


def closing(tokens: list[Token], opening: int) -> int:
    """The index of the bracket that closes the one at this index."""
    depth = 0
    for index in range(opening, len(tokens)):
        depth += (tokens[index].text in OPENING) - (tokens[index].text in CLOSING)
        if depth == 0:
            return index
    raise IndexError("a bracket is never closed")


def find(tokens: list[Token], start: int, *wanted: str) -> int:
    """The index of the next token that is one of these and is not in brackets, or else the length."""
    index = start
    while index < len(tokens) and tokens[index].text not in wanted:
        if tokens[index].text in OPENING:
            index = closing(tokens, index)
        index += 1
    return index


def split(tokens: list[Token], separator: str) -> list[list[Token]]:
    parts = []
    start = 0
    while start < len(tokens):
        end = find(tokens, start, separator)
        parts.append(tokens[start:end])
        start = end + 1
    return parts


def arguments_at(tokens: list[Token], name: int) -> list[list[Token]]:
    """Those of the call whose name is at this index. If it is not a call, there are none."""
    if text_of(tokens[name + 1 : name + 2]) != "(":
        return []
    return split(tokens[name + 2 : closing(tokens, name + 1)], ",")


def text_of(tokens: list[Token]) -> str:
    return "".join(token.text for token in tokens)

"""Reading a TOML file, and saying exactly where and why it does not fit its schema."""

import json
import re
import tomllib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeVar

import msgspec
from msgspec import inspect

from solar.files.errors import BadInput, suggestion

LARGEST_TEXT = 4_000_000  # bytes
KeyPath = tuple[str | int, ...]  # the keys and indices that lead to a value
T = TypeVar("T")

DECIMAL_COMMA = "Write a decimal point, not a comma: 0.5 for a half."

# Advice for a line that does not parse, by what is in "the line ~ the parser's message".
TOML_FIXES = {
    r"[^\S \t]": "It has an invisible space of the wrong kind, as pasted text can. Type it again.",
    "[\u2018\u2019\u201c\u201d]": 'Use straight "quotes", not curly ones.',
    r"\\.* ~ ": "Write a path with /, not \\. LaTeX goes in 'single quotes', which must be closed.",
    r"~ (Illegal character '\\n'|Unterminated string)": 'Close the "quotes" on the same line.',
    r"\b(True|False)\b": "Write true and false in lower case.",
    r"~ Cannot (declare|overwrite)": "It is there twice. Has each item its own [[double brackets]]?",
    r"=\s*\(": "Write a list in [square brackets].",
    r"=\s*[-+]?\d+,\d": DECIMAL_COMMA,
    r"\{[^}]* ~ ": "Keep { a = 1, b = 2 } on one line.",
    r"\{": 'Write { a = 0.5, b = "text" }, with a comma between each two and none at the end.',
    "": 'Write key = value, text in "quotes", and 0.5 for a half.',
}


@dataclass(frozen=True)
class Document:
    path: Path
    text: str
    values: dict[str, Any]


@dataclass
class Fault(Exception):
    """Something wrong at one place in a document. Whoever knows the file makes it a BadInput."""

    place: KeyPath
    problem: str


def find_document(name: str, shipped: Path, kind: str, beside: Path = Path()) -> Path:
    """The shipped file of that name, or else the file at that path."""
    names = shipped_names(shipped)
    if name in names:
        return shipped / f"{name}.toml"
    path = beside / name
    try:
        if path.is_file():
            return path
        nearby = [str(Path(name).with_name(file.name)) for file in path.parent.glob("*.toml")]
    except (OSError, ValueError):
        nearby = []
    raise BadInput(f'there is no {kind} "{name}". {suggestion(name, names + nearby)}')


def shipped_names(folder: Path) -> list[str]:
    return sorted(path.stem for path in folder.glob("*.toml"))


def read_text(path: Path) -> str:
    try:
        if path.stat().st_size > LARGEST_TEXT:
            raise BadInput(f"{path}: the file is over the limit of {LARGEST_TEXT // 10**6} MB. Shorten it.")
        return path.read_text(encoding="utf-8-sig")
    except UnicodeDecodeError:
        raise BadInput(f"{path}: this is not UTF-8 text. Save it with the encoding UTF-8.") from None
    except OSError as error:
        raise BadInput(f"{path}: cannot read it: {error.strerror}.") from None


def read_document(path: Path) -> Document:
    return parse_document(path, read_text(path))


def parse_document(path: Path, text: str) -> Document:
    try:
        return Document(path, text, tomllib.loads(text))
    except (ValueError, RecursionError) as error:
        lines = text.split("\n")
        found = re.search(r" \(at line (\d+), column \d+\)", str(error))
        number = int(found[1]) if found else len(text.rstrip().split("\n"))
        line = lines[number - 1].strip()[:200]
        clues = f"{lines[number - 1]} ~ {error}"
        fix = next(fix for pattern, fix in TOML_FIXES.items() if re.search(pattern, clues))
        problem = str(error).partition(" (at ")[0]
        raise BadInput(f"{path}, line {number}: not valid TOML: {problem}.\n    {line}\n{fix}") from None


def convert(values: dict[str, Any], schema: type[T]) -> T:
    """The values as records of the schema, or a Fault in words that a user can act on."""
    try:
        return msgspec.convert(values, schema)
    except msgspec.ValidationError as error:
        message, _, where = str(error).partition(" - at `$")
    place: KeyPath = tuple(key or int(index) for key, index in re.findall(r"\.(\w+)|\[(\d+)\]", where))
    kind = inspect.type_info(schema)
    value: Any = values
    for part in place:
        kind = item_type(kind, part)
        value = value[part]

    if found := re.fullmatch(r"Object contains unknown field `(.*)`", message, re.DOTALL):
        known = [field.name for field in of_kind(kind, inspect.StructType).fields]
        hint = suggestion(found[1], known)
        if elsewhere := list(tables_with_key(inspect.type_info(schema), found[1])):
            hint = f"It is a key of {' and '.join(elsewhere)}. Here, choose from: {', '.join(known)}."
        raise Fault((*place, found[1]), f"there is no such key here. {hint}")
    if found := re.fullmatch(r"Object missing required field `(.*)`", message):
        raise Fault(place, f'"{found[1]}" is missing. Add it: {describe(item_type(kind, found[1]))}.')
    shown = json.dumps(value, ensure_ascii=False, default=str) if len(str(value)) < 80 else "this"
    quoted = ", with no quotes" if re.fullmatch(r'"(-?[\d.]+|true|false)"', shown) else ""
    comma = f" {DECIMAL_COMMA}" if re.fullmatch(r'"-?\d+,\d+"', shown) else ""
    raise Fault(place, f"{shown} will not do. It must be {describe(kind)}{quoted}.{comma}")


def tables_with_key(kind: inspect.Type, key: str, name: str = "the top level") -> Iterator[str]:
    items = of_kind(kind, inspect.CollectionType)
    if table := of_kind(items.item_type if items else kind, inspect.StructType):
        for field in table.fields:
            if field.name == key:
                yield name
            else:
                yield from tables_with_key(field.type, key, field.name)


def of_kind(kind: inspect.Type, wanted: Any) -> Any:
    """The part of a type, through its annotations and unions, that is of the wanted class."""
    if isinstance(kind, inspect.Metadata):
        return of_kind(kind.type, wanted)
    if isinstance(kind, inspect.UnionType):
        return next(filter(None, (of_kind(choice, wanted) for choice in kind.types)), None)
    return kind if isinstance(kind, wanted) else None


def item_type(kind: inspect.Type, part: str | int) -> Any:
    """The type of what a table holds under a key, or a list at an index."""
    if isinstance(part, str):
        return next(field.type for field in of_kind(kind, inspect.StructType).fields if field.name == part)
    fixed = of_kind(kind, inspect.TupleType)
    return fixed.item_types[part] if fixed else of_kind(kind, inspect.CollectionType).item_type


def describe(kind: inspect.Type) -> str:
    match kind:
        case inspect.Metadata(extra_json_schema={"description": str(description)}):
            return description
        case inspect.UnionType():
            return describe(kind.types[0])
        case inspect.LiteralType():
            return "one of " + ", ".join(f'"{choice}"' for choice in kind.values)
        case inspect.CollectionType():
            return f"a [list], each item {describe(kind.item_type)}"
        case inspect.StructType():
            return "a table with keys from: " + ", ".join(field.name for field in kind.fields)
        case inspect.DictType():
            return "a table, { key = value }"
        case inspect.BoolType():
            return "true or false"
    return 'text in "quotes"'


def located(document: Document, fault: Fault) -> BadInput:
    """The fault with its file, line and key."""
    parts = list(fault.place)
    if len(parts) > 2 and parts[0] == "body":  # say "Earth.radius", and not "body 2.radius"
        name = document.values["body"][parts[1]].get("name")
        if isinstance(name, str):
            parts[:2] = [name[:100] or "body"]
    words = "".join(f" {part + 1}" if isinstance(part, int) else f".{part}" for part in parts)
    number = line_of(document.text, fault.place)
    line = f", line {number}" if number else ""
    key = f"{words[1:]}: " if words else ""
    return BadInput(f"{document.path}{line}: {key}{fault.problem}")


def line_of(text: str, place: KeyPath) -> int | None:
    """The line of as much of `place` as can be found in the text. TOML parsers keep no positions."""
    text = re.sub(r"(?m)^[ \t]*#.*", "", text)
    start = 0
    end = len(text)
    number = None
    for depth, part in enumerate(place):
        if isinstance(part, str):
            key = re.compile(rf"(?<![\w-]){re.escape(part)}[\"']?[ \t]*[=.\]]")
            found = key.search(text, start, end)
            if not found:
                break
            start = found.start()
        elif depth == 1:
            headers = [header.end() for header in re.finditer(rf"\[\[\s*{place[0]}\s*\]\]", text)]
            if part >= len(headers):
                break
            start, end = [*headers, end][part : part + 2]
        number = text.count("\n", 0, start) + 1
    return number


@contextmanager
def blaming(*place: str | int) -> Iterator[None]:
    """A BadInput in this block becomes a Fault at that place."""
    try:
        yield
    except BadInput as error:
        raise Fault(place, str(error)) from None

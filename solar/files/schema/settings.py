"""One name for every setting: dotted keys that change a scene file's values."""

import json
import tomllib
from collections.abc import Iterable
from typing import Any

from solar.files.documents import Fault, KeyPath
from solar.files.errors import BadInput, suggestion
from solar.files.schema.values import Settings

SECTIONS = ("camera", "light", "view", "belt")


def parse_settings(assignments: Iterable[str]) -> Settings:
    settings: Settings = {}
    for assignment in assignments:
        key, equals, text = assignment.partition("=")
        if not equals:
            raise BadInput(f"--set {assignment}: write KEY=VALUE, such as --set view.detail=8")
        settings |= flatten({key.strip(): parse_value(text.strip())})
    return settings


def parse_value(text: str) -> Any:
    """A TOML value. A bare word is a string, in a list too, because shells strip quotes."""
    try:
        return tomllib.loads(f"value = {text}")["value"]
    except (ValueError, RecursionError):
        if text.startswith("[") and text.endswith("]") and "[" not in text[1:]:
            return [parse_value(item.strip()) for item in text[1:-1].split(",")]
        return text


def flatten(table: dict[str, Any], prefix: str = "") -> Settings:
    settings: Settings = {}
    for key, value in table.items():
        if isinstance(value, dict) and value:
            settings |= flatten(value, f"{prefix}{key}.")
        else:
            settings[prefix + key] = value
    return settings


def toml_value(value: Any) -> str:
    """JSON spells strings and booleans as TOML does, but leaves DEL unescaped."""
    if isinstance(value, dict):
        return "{" + ", ".join(f"{toml_value(key)} = {toml_value(each)}" for key, each in value.items()) + "}"
    if isinstance(value, list | tuple):
        return f"[{', '.join(map(toml_value, value))}]"
    if isinstance(value, float):
        return repr(float(value))
    return json.dumps(value, ensure_ascii=False, default=str).replace("\x7f", "\\u007f")


def apply_settings(values: dict[str, Any], settings: Settings) -> dict[str, Any]:
    """A changed copy of a scene file's values."""
    for key, value in settings.items():
        values = replaced(values, place_of(key, values), value)
    return values


def place_of(key: str, values: dict[str, Any]) -> KeyPath:
    section, _, rest = key.partition(".")
    if section in SECTIONS and rest:
        return (section, *rest.split("."))

    # A name may hold dots, so the longest that fits wins.
    indices = body_tables(values)
    if names := [name for name in indices if key.startswith(f"{name}.")]:
        name = max(names, key=len)
        return ("body", indices[name], *key[len(name) + 1 :].split("."))
    if not rest:
        raise Fault((key,), "a key has two parts or more, such as view.detail or Earth.orbit.radius.")
    hint = suggestion(section, [*SECTIONS, *indices])
    raise Fault((key,), f'there is no body or section "{section}". {hint}')


def body_tables(values: dict[str, Any]) -> dict[str, int]:
    """Each body's index by its name, in values that have not been checked yet."""
    bodies = values["body"] if isinstance(values.get("body"), list) else []
    return {str(body.get("name")): index for index, body in enumerate(bodies) if isinstance(body, dict)}


def replaced(old: Any, place: KeyPath, value: Any) -> Any:
    if not place:
        return value
    part = place[0]
    if isinstance(part, int):
        return [*old[:part], replaced(old[part], place[1:], value), *old[part + 1 :]]
    table = old if isinstance(old, dict) else {}
    return table | {part: replaced(table.get(part), place[1:], value)}

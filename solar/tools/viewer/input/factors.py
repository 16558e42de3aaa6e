"""The sandbox's editor: its rows, and what their buttons and numbers do."""

import math
from typing import Any

import msgspec
import numpy as np

from solar.files.errors import BadInput
from solar.files.scenes import Scene
from solar.files.schema.values import Settings
from solar.tools.rendering.planning.sandbox import product
from solar.tools.viewer.screen.screen import Typing
from solar.tools.viewer.session import Session
from solar.tools.viewer.text.panel import Panel, Row, Text, matrix_rows, one_line

NEW: dict[str, Settings] = {
    "translate": {"translate": [1, 0, 0]},
    "rotate": {"rotate": 45, "axis": [0, 0, 1]},
    "scale": {"scale": [1.5, 1, 1]},
    "matrix": {"matrix": np.identity(4).tolist()},
}
Place = tuple[Any, ...]  # of a number: its factor, its key, and its indices there


def tables(scene: Scene) -> list[Settings]:
    """As a file would have them."""
    found: list[Settings] = msgspec.json.decode(msgspec.json.encode(scene.view.factors))
    return [{key: table[key] for key in (*NEW[kind(table)], "on")} for table in found]


def kind(table: Settings) -> str:
    return next(name for name in NEW if table.get(name) is not None)


def editor(scene: Scene, typing: Typing | None, live: bool) -> Panel:
    def number(value: float, *place: Any) -> Text:
        if typing and typing[0] == place:
            return Text(f"{typing[1]}_".rjust(4), "key", mono=True, action=("number", *place))
        return Text(f"{value:z4.4g}", mono=True, action=("number", *place) if live else ())

    rows: list[Row] = [(Text("The last factor acts first.", "dim"),)]
    for index, table in enumerate(tables(scene)):
        name, on = kind(table), table["on"]
        signs = {"on" if on else "off": "switch", "▲": "raise", "▼": "lower", "✕": "remove"} if live else {}
        tools = [Text(sign, action=("factor", what, index)) for sign, what in signs.items()]
        rows += [(), (Text(name if on or live else f"{name} (off)", "key" if on else "dim"), *tools), ()]
        if name == "rotate":
            axis = [number(value, index, "axis", n) for n, value in enumerate(table["axis"])]
            rows.append((number(table[name], index, name), Text("about", "dim"), *axis))
        elif name == "matrix":
            for r, row in enumerate(table[name]):
                rows.append(tuple(number(value, index, name, r, c) for c, value in enumerate(row)))
        else:
            rows.append(tuple(number(value, index, name, n) for n, value in enumerate(table[name])))
    if live:
        adding = [Text(f"+ {name}", action=("factor", "add", name)) for name in NEW]
        rows += [(), tuple(adding[:2]), tuple(adding[2:])]
    matrix = product(scene)
    rows += matrix_rows(f"the product, of determinant {np.linalg.det(matrix).round(9):z.3g}", matrix)
    lost = abs(matrix[3, 3]) - np.abs(matrix[3, :3]).sum() <= 0
    return (*rows, *one_line("Where w reaches 0, a vertex flies far off." if lost else "", "key"))


def edited(scene: Scene, what: str, which: Any) -> Settings:
    factors = tables(scene)
    if what == "add":
        factors.insert(0, NEW[which])  # it acts on all that is there
    elif which >= len(factors):
        pass
    elif what == "remove":
        del factors[which]
    elif what == "switch":
        factors[which]["on"] = not factors[which]["on"]
    else:
        factors.insert(max(0, which + (-1 if what == "raise" else 1)), factors.pop(which))
    return {"view.factors": factors}


def holder(factors: list[Settings], place: Place) -> Any:
    """The table or list that the number is in."""
    inner: Any = factors
    try:
        for part in place[:-1]:
            inner = inner[part]
        inner[place[-1]]
    except LookupError:
        raise BadInput("That number has gone.") from None
    return inner


def value_at(scene: Scene, place: Place) -> float:
    return float(holder(tables(scene), place)[place[-1]])


def with_number(scene: Scene, place: Place, value: float) -> Settings:
    holder(factors := tables(scene), place)[place[-1]] = value
    return {"view.factors": factors}


def dragged(start: float, place: Place, across: float) -> float:
    """`across` is in ems. Whole steps make it easy to stop on 0, 1 and 90°."""
    step = 5 if place[1] == "rotate" else 0.1
    return round(start + step * round(2 * across), 9)


def typed(text: str) -> float:
    try:
        above, _, below = text.replace(",", ".").partition("/")
        if math.isfinite(value := float(above) / float(below or 1)):
            return value
    except (ValueError, ZeroDivisionError):
        pass
    raise BadInput(f'"{text}" is not a number. Type one like -0.5 or 1/3, and then Enter.')


def type_key(session: Session, name: str) -> None:
    """While a number is being typed, no key is a shortcut."""
    if session.typing:
        place, text = session.typing
        if name == "Enter" and text:  # if this fails, the typing goes on
            session.set(with_number(session.scene, place, typed(text)))
        if name in ("Enter", "Esc"):
            session.typing, session.notice_left = None, 0
        elif name == "Backspace" or len(name) == 1:
            session.typing = place, text[:-1] if name == "Backspace" else (text + name)[:12]

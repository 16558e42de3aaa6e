"""The sandbox's editor: its rows, and what their buttons and numbers do."""

import math
from typing import Any

import msgspec
import numpy as np

from solar.bodies import angle_at, rgb
from solar.files.arguments import parse_number
from solar.files.errors import BadInput
from solar.files.scenes import Scene, make_scene, read_scene_file
from solar.files.schema.switches import SWITCHES
from solar.files.schema.values import Settings
from solar.tools.rendering.planning.lookup import model_matrix, subject
from solar.tools.rendering.planning.sandbox import product

from ..screen.screen import Typing
from ..session import Session
from ..text.buttons import EditFactors, EditNumber, NumberPath, PressKey
from ..text.panel import Panel, Row, Text, matrix_rows, one_line

NEW_FACTORS: dict[str, Settings] = {
    "translate": {"translate": [1, 0, 0]},
    "rotate": {"rotate": 45, "axis": [0, 0, 1]},
    "scale": {"scale": [1.5, 1, 1]},
    "matrix": {"matrix": np.identity(4).tolist()},
}


def factor_tables(scene: Scene) -> list[Settings]:
    """The factors as a file would have them."""
    tables: list[Settings] = msgspec.json.decode(msgspec.json.encode(scene.view.factors))
    return [{key: table[key] for key in (*NEW_FACTORS[kind_of(table)], "on")} for table in tables]


def sandbox_of_stepper(scene: Scene, time: float) -> Scene:
    """The sandbox's own scene, with the stepper's body in it, and the factors applied so far."""
    body = subject(scene)
    factors: list[Settings] = [
        {"scale": list(body.radii)},
        {"rotate": round(math.degrees(angle_at(time, body.spin)) % 360, 2), "axis": [0, 1, 0]},
        {"rotate": round(math.degrees(body.spin.tilt), 2), "axis": [0, 0, 1]},
        {"translate": model_matrix(scene, body.name, time)[:3, 3].round(3).tolist()},
    ]
    applied = factors[: math.ceil(scene.view.step)]
    reach = max(1, *body.radii) + (math.hypot(*applied[3]["translate"]) if len(applied) > 3 else 1)
    settings: Settings = {
        "view.factors": applied[::-1],
        "Ship.mesh": str(body.mesh),
        "camera.eye": [0.8 * reach, 1.4 * reach, 3.8 * reach],
        "camera.target": [0, 0, 0],
        "light.position": [3 * reach, 9 * reach, 8 * reach],
    }
    if body.texture:
        settings["Ship.texture"] = str(body.texture)
    else:
        settings["Ship.material.diffuse"] = list(rgb(body.material.diffuse))
    return make_scene(read_scene_file("sandbox"), settings)


def kind_of(table: Settings) -> str:
    return next(kind for kind in NEW_FACTORS if table.get(kind) is not None)


def editor(scene: Scene, typing: Typing | None, live: bool, asking: bool) -> Panel:
    """While a step is `asking`, it gives no advice, which might be the answer."""

    def number(value: float, *path: Any) -> Text:
        if typing and typing[0] == path:
            return Text(f"{typing[1]}_".rjust(4), "accent", mono=True, button=EditNumber(path))
        return Text(f"{value:z4.4g}", mono=True, button=EditNumber(path) if live else None)

    def numbers(values: list[float], *path: Any) -> Row:
        return tuple(number(value, *path, index) for index, value in enumerate(values))

    rows: list[Row] = [(Text("The last factor acts first.", "dim"),)]
    for index, table in enumerate(factor_tables(scene)):
        kind = kind_of(table)
        on = table["on"]
        signs = {"on" if on else "off": "switch", "▲": "raise", "▼": "lower", "✕": "remove"}
        buttons = [Text(sign, button=EditFactors(what, index)) for sign, what in signs.items() if live]
        title = Text(kind if on or live else f"{kind} (off)", "accent" if on else "dim")
        rows += [(), (title, *buttons), ()]
        if kind == "rotate":
            axis = numbers(table["axis"], index, "axis")
            rows.append((number(table[kind], index, kind), Text("about", "dim"), *axis))
        elif kind == "matrix":
            rows += [numbers(values, index, kind, row) for row, values in enumerate(table[kind])]
        else:
            rows.append(numbers(table[kind], index, kind))
    if live:
        adding = tuple(Text(f"+ {kind}", button=EditFactors("add", kind)) for kind in NEW_FACTORS)
        rows += [(), adding[:2], adding[2:]]

    matrix = product(scene)
    rows += matrix_rows(f"the product, of determinant {np.linalg.det(matrix).round(9):z.3g}", matrix)
    if asking:
        return tuple(rows)
    if np.linalg.det(matrix).round(9) < 0:
        rows += [(), *one_line("A mirror reverses the winding.", "accent")]
        if live:
            other = f"call glFrontFace(GL_{'CCW' if scene.view.mirror_fix else 'CW'})"
            rows.append((Text(other, button=PressKey(SWITCHES["mirror_fix"].key)),))
    if abs(matrix[3, 3]) <= np.abs(matrix[3, :3]).sum():
        rows += one_line("Where w reaches 0, a vertex flies far off.", "accent")
    return tuple(rows)


def edited(scene: Scene, what: str, which: Any) -> Settings:
    factors = factor_tables(scene)
    if what == "add":
        factors.insert(0, NEW_FACTORS[which])  # it acts on all that is there
    elif which >= len(factors):  # it has gone since its button was drawn
        pass
    elif what == "remove":
        del factors[which]
    elif what == "switch":
        factors[which]["on"] = not factors[which]["on"]
    else:
        factors.insert(max(0, which + (-1 if what == "raise" else 1)), factors.pop(which))
    return {"view.factors": factors}


def look_up(factors: list[Settings], path: NumberPath) -> Any:
    found: Any = factors
    try:
        for part in path:
            found = found[part]
    except LookupError:
        raise BadInput("That number has gone.") from None
    return found


def with_number(scene: Scene, path: NumberPath, value: float) -> Settings:
    factors = factor_tables(scene)
    look_up(factors, path)  # it must still be there
    look_up(factors, path[:-1])[path[-1]] = value
    return {"view.factors": factors}


def dragged(before: Scene, path: NumberPath, ems: float) -> float:
    """Whole steps make it easy to stop on 0, 1 and 90°."""
    start: float = look_up(factor_tables(before), path)
    step = 5 if path[1] == "rotate" else 0.1
    return round(start + step * round(2 * ems), 9)


def type_key(session: Session, name: str) -> None:
    """While a number is being typed, no key is a shortcut."""
    if not session.typing:
        return
    path, text = session.typing
    if name == "Enter" and text:  # if this fails, the typing goes on
        session.set(with_number(session.scene, path, parse_number(text)))
    if name in ("Enter", "Esc"):
        session.typing = None
        session.notice = ""
    elif name == "Backspace":
        session.typing = path, text[:-1]
    elif len(name) == 1:
        session.typing = path, (text + name)[:12]

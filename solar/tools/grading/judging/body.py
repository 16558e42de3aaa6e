"""A body that the student added to the scene is judged by where it is and how it turns."""

import math
from pathlib import Path

from solar.bodies import Body, orbit_offset
from solar.files.documents import Document, Fault, convert, located, parse_document
from solar.files.errors import BadInput
from solar.files.scenes import Scene, make_body
from solar.files.schema.rules import check_scene
from solar.files.schema.scene import BodyTable, SceneFile

from ..assignments.tasks import Task
from ..shared.answers import agree, plain
from .sphere import rounded
from .verdicts import Verdict

TOLERANCE = 5e-3


def judge_body(task: Task, text: str, right: Scene) -> Verdict:
    name = task.name
    try:
        tables = body_tables(parse_document(Path("classic.toml"), text))
    except BadInput as error:
        return Verdict(task, 0, [str(error)])
    if name not in tables:
        new = sorted(tables.keys() - {body.name for body in right.bodies})
        advice = f'Rename "{new[0]}", if that is it.' if new else "Not attempted."
        return Verdict(task, 0, [f'The scene has no body named "{name}". {advice}'], absent=not new)
    table = tables[name]
    own = make_body(
        table, {file: Path(file.replace("\\", "/")) for file in (table.mesh, table.texture) if file}
    )
    wanted = next(body for body in right.bodies if body.name == name)

    right_facts, own_facts = facts(wanted), facts(own)
    lines = []
    for fact, expected in right_facts.items():
        actual = own_facts[fact]
        wrong = [key for key in expected if not agree(plain(expected[key]), plain(actual[key]), TOLERANCE)]
        lines += [f"Wrong {fact}: expected {key} {expected[key]}, actual {actual[key]}." for key in wrong[:1]]
    return Verdict(
        task, 1 - len(lines) / len(right_facts), lines, [line.partition(":")[0] + "." for line in lines]
    )


def body_tables(document: Document) -> dict[str, BodyTable]:
    """The files that they name are not looked for, since a student's own are not here."""
    try:
        file = convert(document.values, SceneFile)
        check_scene(file, document.values)
    except Fault as fault:
        raise located(document, fault) from None
    return {table.name: table for table in file.body}


def facts(body: Body) -> dict[str, dict[str, object]]:
    """Said so that two ways of writing one motion agree, and one mistake spoils one fact."""
    orbit, spin = body.orbit, body.spin
    north = math.copysign(1, orbit.period) * orbit.parent_from_plane[:3, 1]
    path = {"radius": orbit.radius, "period": abs(orbit.period), "eccentricity": orbit.eccentricity}
    texture, mesh = (name and Path(str(name)).name for name in (body.texture, body.mesh))
    return {
        "parent": {"the name": body.parent},
        "surface": {"the map": texture, "the mesh": mesh, "emissive": body.emissive},
        "size": {"radii": body.radii},
        "starting place": {"the offset": rounded(body.position + orbit_offset(orbit, 0))},
        "orbit": {**path, "to go counter-clockwise about": rounded(north)},
        "spin": {"period": spin.period, "tilt": degrees(spin.tilt), "phase": degrees(spin.phase)},
    }


def degrees(radians: float) -> float:
    return round(math.degrees(radians), 3) % 360

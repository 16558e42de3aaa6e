"""A body that the student added to the scene is judged by where it is and how it turns."""

import math
from pathlib import Path

from solar.bodies import Body, orbit_offset
from solar.files.documents import Fault, convert, located, parse_document
from solar.files.errors import BadInput
from solar.files.scenes import Scene, make_body
from solar.files.schema.rules import check_scene
from solar.files.schema.scene import SceneFile

from ..assignments.tasks import Task
from ..shared.answers import agree, plain
from .sphere import rounded
from .verdicts import Verdict

TOLERANCE = 5e-3


def judge_body(task: Task, text: str, right: Scene) -> Verdict:
    name = task.name
    try:  # the files that the scene names are not looked for, since a student's own are not here
        document = parse_document(Path("classic.toml"), text)
        scene = convert(document.values, SceneFile)
        check_scene(scene, document.values)
    except Fault as fault:
        return Verdict(task, 0, [str(located(document, fault))])
    except BadInput as error:
        return Verdict(task, 0, [str(error)])

    tables = {table.name: table for table in scene.body}
    right_bodies = {body.name: body for body in right.bodies}
    if name not in tables:
        new = sorted(tables.keys() - right_bodies.keys())
        advice = f'Rename "{new[0]}", if that is it.' if new else "Not attempted."
        return Verdict(task, 0, [f'The scene has no body named "{name}". {advice}'], absent=not new)
    table = tables[name]
    own = make_body(
        table, {file: Path(file.replace("\\", "/")) for file in (table.mesh, table.texture) if file}
    )

    right_facts = facts(right_bodies[name])
    own_facts = facts(own)
    found: dict[str, str] = {}  # the first thing that is wrong with each fact
    for fact, values in right_facts.items():
        for key, expected in values.items():
            actual = own_facts[fact][key]
            if not agree(plain(expected), plain(actual), TOLERANCE):
                line = f"Wrong {fact}: expected {key} {expected}, actual {actual}."
                found.setdefault(f"Wrong {fact}.", line)
    return Verdict(task, 1 - len(found) / len(right_facts), list(found.values()), list(found))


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

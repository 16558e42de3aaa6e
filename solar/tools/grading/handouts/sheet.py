"""The task sheet."""

import re

import numpy as np

from solar.bodies import orbit_offset
from solar.files.scenes import Scene
from solar.tools.rendering.planning.lookup import lineage

from ..assignments.assignment import Assignment
from ..assignments.tasks import HOMEWORK, Task


def task_sheet(assignment: Assignment) -> str:
    sections = []
    for number, task in enumerate(assignment.tasks, 1):
        title = f"Add {task.name}" if task.kind == "body" else f"`{task.name}`"
        text = describe_body(assignment.scene, task) if task.kind == "body" else task.text
        heading = f"### {number}. {title} ({task.points:g} of {assignment.points:g} points)"
        where = f"In `{task.file}`. See chapter {task.chapter}." if task.chapter else f"In `{task.file}`."
        sections.append("\n\n".join(filter(None, [heading, where, text.strip(), task.note.strip()])))
    files = ", ".join(f"`{file}`" for file in assignment.files)
    opening = "\n\n".join(filter(None, [assignment.file.title, assignment.file.note.strip()]))
    name = "sheet_of_functions.md" if assignment.is_only_private_python else "sheet.md"
    template = (HOMEWORK / name).read_text(encoding="utf-8")
    if assignment.step:  # it has no scene file, no ball and no pause
        template = re.sub(r"(?m)^.*main\.py ball.*\n", "", template).replace(" -- ball", "")
        template = template.replace("solar/main.py", assignment.step).replace(" Space pauses,", "")
    return template.format(opening=opening, tasks="\n\n".join(sections), files=files)


def describe_body(scene: Scene, task: Task) -> str:
    """In words, so that turning them into keys is the student's work."""
    table = next(table for table in scene.file.body if table.name == task.name)
    orbit, spin = table.orbit, table.spin
    parent = table.parent or "the origin"
    start = table.position + orbit_offset(lineage(scene, task.name)[0].orbit, 0)
    wears = f", and its map is `{table.texture}`" if table.texture else ""
    facts = [f"Its radius is {table.radius:g}{wears}."]
    if table.emissive:
        facts.append("It is emissive.")
    if table.mesh != "sphere":
        facts.append(f"Its mesh is `{table.mesh}`.")
    if table.scale != (1, 1, 1):
        facts.append(f"It is stretched by {table.scale} along its own axes.")
    if any(table.position):
        facts.append(f"It has a fixed offset of {table.position}.")
    if orbit.radius:
        facts.append(f"It goes round {parent} at a distance of {orbit.radius:g}, {pace(orbit.period)}.")
    elif table.parent:
        facts.append(f"Its parent is {table.parent}.")
    if orbit.inclination or orbit.node or orbit.eccentricity or orbit.periapsis:
        shape = f"an eccentricity of {orbit.eccentricity:g} and its periapsis at {orbit.periapsis:g}°"
        plane = f"an inclination of {orbit.inclination:g}°, its node at {orbit.node:g}°"
        facts.append(f"The orbit has {plane}, {shape}.")
    facts.append(f"At time 0 it is at ({', '.join(f'{x:zg}' for x in start.round(4))}) from {parent}.")
    facts.append(f"It spins {pace(spin.period)}{f', starting from {spin.phase:g}°' if spin.phase else ''}.")
    if spin.tilt:
        facts.append(f"Its axis is tilted by {spin.tilt:g}°.")
    facts += ["An orbit's `phase` is its angle at time 0, in degrees from +X. A negative `period` reverses."]
    listed = "\n".join(f"- {fact}" for fact in facts)
    return f'Write one `[[body]]` named "{task.name}", like the others, in any material.\n\n{listed}'


def pace(period: float) -> str:
    if np.isinf(period):
        return "not at all"
    return f"once in {abs(period):g} seconds, {'counter-' if period > 0 else ''}clockwise seen from the north"

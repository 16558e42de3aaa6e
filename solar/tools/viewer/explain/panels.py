"""What the panels say: the scene tree and its matrices, the stepper, a mistake."""

import math

import numpy as np

from solar.bodies import orbit_node
from solar.graph import parent_from_node
from solar.tools.mistakes.gallery import find_mistake
from solar.tools.rendering.planning import stepper
from solar.tools.rendering.planning.lookup import lineage, model_matrix, placement_of, subject
from solar.tools.rendering.planning.pane import Pane

from ..text.panel import Panel, Row, Text, matrix_rows, one_line

TREE_ROWS = 7


def tree_panel(pane: Pane) -> Panel:
    """The graph round the subject, with the matrices of its two nodes and their product."""
    scene, frame = pane.scene, pane.frame
    body = subject(scene)
    names = [placement.body.name for placement in frame.placements]
    first = max(0, min(names.index(body.name) - TREE_ROWS // 2, len(names) - TREE_ROWS))
    rows: list[Row] = []
    if first:
        rows += one_line("…", "dim")
    for name in names[first : first + TREE_ROWS]:
        depth = min(len(lineage(scene, name)) - 1, 8)
        indent = "    " * (depth - 1) + "└ " if depth else ""
        colour = "accent" if name == body.name else "plain"
        rows.append((Text(indent + name[:24], colour, wraps=False),))
    if first + TREE_ROWS < len(names):
        rows += one_line("…", "dim")

    orbit = orbit_node(body, pane.time)
    if body.parent:
        rows += matrix_rows("parent's world: a move to", [model_matrix(scene, body.parent, pane.time)[:3, 3]])
    rows += matrix_rows("local, orbit node: T", parent_from_node(orbit)[:3])
    rows += matrix_rows("local, surface node: R S", parent_from_node(orbit.children[0])[:3])
    return (*rows, *matrix_rows("world", (pane.ghost or placement_of(frame, body.name)).world_from_model))


def stepper_panel(pane: Pane) -> Panel:
    """The factor being applied, the product so far, and where that has taken one vertex."""
    now = math.ceil(pane.scene.view.step - 1e-9)
    factors = [
        *stepper.model_factors(pane, stepper.WORLD),
        pane.frame.view_from_world,
        pane.camera_projection,
    ]
    product = np.identity(4)
    for matrix in factors[: now + 1]:
        product = matrix @ product
    vertex = product @ (1, 0, 0, 1)

    chain = " ".join(symbol for symbol, _ in stepper.FACTORS[min(now, stepper.CLIP) : 0 : -1]) or "I"
    symbol, meaning = stepper.FACTORS[now]
    rows = [*one_line(f"{subject(pane.scene).name}, step {now} of {stepper.NDC}", "dim")]
    rows += one_line(f"{symbol}: {meaning}", "accent")
    if 1 < now < stepper.NDC:
        rows += matrix_rows(symbol, factors[now])
    rows += matrix_rows(f"so far: {chain}", product)
    rows += matrix_rows("the vertex (1, 0, 0, 1) is now", vertex[None])
    if now == stepper.NDC and vertex[3] != 0:
        rows += matrix_rows("and, divided by w,", vertex[None] / vertex[3])
    return tuple(rows)


def mistake_panels(name: str, with_symptom: bool) -> tuple[Panel, Panel]:
    """The words, and then the code, which may need a smaller font."""
    row = find_mistake(name)
    symptom = one_line(row.symptom if with_symptom else "", "accent")
    words = *symptom, (Text(f"{row.cause} In {row.file}:", "dim"),)
    wrong = Text("wrong", "bad"), Text(row.wrong, "bad", mono=True)
    right = Text("right", "good"), Text(row.right, "good", mono=True)
    return words, (wrong, right)

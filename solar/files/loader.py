"""What main.py needs from files: a scene from the command line, and the meshes and maps of bodies."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from solar.bodies import Body, Name
from solar.camera import Camera
from solar.files.arguments import scene_parser
from solar.files.depth import depth_range, distances, in_slices
from solar.files.documents import read_text as read_text
from solar.files.errors import explained
from solar.files.images import Pixels, read_map
from solar.files.models import Part
from solar.files.scenes import Scene, load_scene
from solar.files.shapes import SHAPES, in_parts, is_a_file, make_mesh, parts_of
from solar.frame import Frame
from solar.graph import Placement
from solar.mesh import Mesh
from solar.transforms import Matrix, perspective

SHALLOW = 200  # as far as this, the camera's own planes tell depths apart well


@contextmanager
def command_line() -> Iterator[tuple[Scene, float, tuple[int, int]]]:
    """Gives the scene, the time and the size. In this block, a mistake of the user's gets a message."""
    options = scene_parser("python solar/main.py", "Run the plain animation.").parse_args()
    with explained():
        yield load_scene(options.scene, options.settings), options.time, options.size


def other_meshes(bodies: list[Body], detail: int) -> dict[Name, Mesh]:
    """Each mesh that the bodies use, once. A name that is not known here is the caller's to supply."""
    names = {body.mesh for body in bodies} - {"sphere", "cube"}
    known = [name for name in names if name in SHAPES or is_a_file(name) or isinstance(name, Part)]
    known += [part for name in names for part in parts_of(name) if part.mesh]
    return {name: make_mesh(name, detail) for name in known}


def maps(bodies: list[Body], longest_side: int) -> Iterator[tuple[Name, Pixels]]:
    """Each map that the bodies use, once, and white under None."""
    names: list[Name] = [None]
    for body in bodies:
        names += [body.texture, body.specular_map]
        names += [part.texture for part in parts_of(body.mesh)]
    for name in dict.fromkeys(names):
        yield name, read_map(name, longest_side, mode=None)


def splitter(bodies: list[Body]) -> Callable[[list[Placement]], list[Placement]]:
    """A function that gives the models of these bodies a draw for each of their parts."""
    meshes = {body.mesh for body in bodies}

    def split(placements: list[Placement]) -> list[Placement]:
        draws = []
        for placement in placements:
            draws += in_parts(placement) if placement.body.mesh in meshes else [placement]
        return draws

    return split


def layers(frame: Frame, scene: Scene) -> list[Frame]:
    """The frame as it is, if its near and far suit its bodies. Otherwise they are moved round the bodies."""
    spans = [distances(placement, scene.view.detail) for placement in frame.placements]
    near, far = depth_range(spans, frame.clip_from_view)
    if Camera.near < near and far < SHALLOW:
        return [frame]

    def projection(near: float, far: float) -> Matrix:
        clip_from_view = frame.clip_from_view.copy()
        clip_from_view[2] = perspective(1, 1, near, far)[2]  # the planes are only in this row
        return clip_from_view

    return in_slices(frame, near, far, projection)

"""STL and PLY files, read by trimesh. Each holds one mesh, and a PLY file may have colours or a map."""

import io
import re
from pathlib import Path
from typing import Any

import numpy as np

from solar.files.errors import BadInput

from .folder import ModelFolder
from .surface import MOST_TRIANGLES, TOO_MANY, Array, Paint, Surface, distinct, not_given


def read_stl(path: Path) -> Surface:
    """Its normals are only those of its faces, so they are worked out afresh."""
    from trimesh.exchange import stl

    load: Any = stl.load_stl
    loaded = load(io.BytesIO(without_padding(path.read_bytes())))
    solids = loaded["geometry"].values() if "geometry" in loaded else [loaded]
    corners = np.vstack([not_given(0, 3), *(solid["vertices"] for solid in solids)]).astype(np.float32)
    if len(corners) > 3 * MOST_TRIANGLES:
        raise BadInput(f"{path}: {TOO_MANY}")
    first, vertices = distinct(*corners.view(np.uint32).T)  # each triangle has come with its own three
    return plain_surface(corners[first], vertices.reshape(-1, 3))


def without_padding(data: bytes) -> bytes:
    """A binary file says how many triangles it has, of 50 bytes each. Only text has no zero byte."""
    if b"\0" not in data[:1000]:
        return data
    length = 84 + 50 * int.from_bytes(data[80:84], "little")
    if len(data) < length:
        raise ValueError("it is cut short. Download it again")
    return data[:length]


def read_ply(path: Path, folder: ModelFolder) -> Surface:
    from trimesh.exchange import ply
    from trimesh.geometry import triangulate_quads

    data = path.read_bytes().removeprefix(b"\xef\xbb\xbf")
    header = data[: data.find(b"end_header")].decode(errors="replace")
    faces = re.search(r"element\s+face\s+(\d+)", header)
    if faces and int(faces[1]) > MOST_TRIANGLES:
        raise BadInput(f"{path}: {TOO_MANY}")
    loaded = ply.load_ply(io.BytesIO(data), skip_materials=True)
    if loaded.get("faces") is None:
        raise BadInput(
            f"{path}: it is a cloud of points, with no faces. Make a mesh of it, in MeshLab or Blender."
        )
    surface = plain_surface(loaded["vertices"], triangulate_quads(loaded["faces"]))
    count = len(surface.positions)
    if not 0 <= surface.triangles.min(initial=0) <= surface.triangles.max(initial=0) < count:
        raise ValueError("a face names a vertex that is not there")

    def fits(name: str, length: int) -> bool:  # trimesh may have split vertices, and left these as they were
        return loaded.get(name) is not None and len(loaded[name]) == length

    if fits("vertex_normals", count):
        surface.normals = loaded["vertex_normals"].astype(np.float32)
    if "visual" in loaded:
        surface.uvs = loaded["visual"].uv.astype(np.float32)
    if named := re.search(r"(?i)comment\s+TextureFile\s+(.*\S)", header):
        surface.paints = [Paint(image=folder.image(named[1]))]
    elif fits("vertex_colors", count):
        surface.colours = from_0_to_1(loaded["vertex_colors"])
        surface.paints = [Paint(uses_vertex_colours=True)]
    elif fits("face_colors", len(surface.triangles)):
        surface = surface.with_vertices(surface.triangles.ravel(), np.arange(surface.triangles.size))
        surface.colours = from_0_to_1(loaded["face_colors"]).repeat(3, axis=0)
        surface.paints = [Paint(uses_vertex_colours=True)]
    return surface


def from_0_to_1(colours: Array) -> Array:
    return (colours[:, :3] / (1 if colours.dtype.kind == "f" else 255)).astype(np.float32)


def plain_surface(positions: Array, triangles: Array) -> Surface:
    count = len(positions)
    return Surface(
        positions=positions.astype(float),
        normals=not_given(count, 3),
        uvs=not_given(count, 2),
        colours=not_given(count, 3),
        triangles=triangles.astype(np.int32).reshape(-1, 3),
        paint_indices=np.zeros(triangles.size // 3, dtype=np.int32),
        paints=[Paint()],
    )

"""A PLY file: a header that lists each element's properties, and then their values, as text or as bytes."""

import io
import re
import struct
from pathlib import Path
from typing import Any

import numpy as np

from .folder import ModelFolder
from .polygons import triangulate
from .surface import Array, Paint, Surface, check_triangles, not_given, plain_surface
from .understood import PLY, unknown_keys

TYPES = {"char": "i1", "uchar": "u1", "int": "i4", "uint": "u4", "float": "f4"}  # numpy knows the others
OTHER_NAMES = {"u": "s", "v": "t", "texture_u": "s", "texture_v": "t", "vertex_index": "vertex_indices"}
RGB = "red", "green", "blue"

Element = dict[str, Array]  # each property's values. Those of a list are end to end.


def read_ply(path: Path, folder: ModelFolder) -> Surface:
    file = PlyFile(path.read_bytes())
    vertex = file.elements.pop("vertex")
    face = file.elements.pop("face", None)
    if not face:
        raise ValueError("it is a cloud of points, with no faces. Make a mesh of it, in MeshLab or Blender")
    properties = dict.fromkeys([*file.elements, *vertex, *face])
    properties["alpha"] = set(np.unique((face | vertex).get("alpha", 1)))
    folder.left_out += unknown_keys(properties, PLY)

    points = columns(vertex, "x", "y", "z")
    indices = face["vertex_indices"].astype(np.int32)
    corners = triangulate(points, indices, np.array(file.face_sizes))
    surface = plain_surface(points, indices[corners])
    surface.normals = columns(vertex, "nx", "ny", "nz")
    surface.uvs = columns(vertex, "s", "t")
    surface.colours = columns(vertex, *RGB)

    # What belongs to a face needs vertices that no other face shares.
    if "texcoord" in face or "red" in face:
        surface = surface.with_vertices(indices, corners)
    if "texcoord" in face:
        surface.uvs = face["texcoord"].reshape(-1, 2)
    if "red" in face and "red" not in vertex:
        surface.colours = columns(face, *RGB).repeat(file.face_sizes, axis=0)

    if named := re.search(r"(?i)comment\s+TextureFile\s+(.*\S)", file.header):
        surface.paints = [Paint(image=folder.image(named[1]))]
    elif "red" in vertex | face:
        surface.paints = [Paint(uses_vertex_colours=True)]
    return surface


def columns(element: Element, *names: str) -> Array:
    if names[0] not in element:
        return not_given(len(element["x"]), len(names))
    return np.column_stack([element[name] for name in names])


class PlyFile:
    def __init__(self, data: bytes) -> None:
        header, *rest = re.split(rb"end_header *\r?\n", data, maxsplit=1)
        if not rest:
            raise ValueError("this is not a whole PLY file. Download it again")
        self.header = header.decode(errors="replace")
        self.order = ">" if "format binary_big" in self.header else "<"
        self.is_text = "format ascii" in self.header
        # Once it is parsed, text is like a binary file in which every number is a double.
        self.values = io.BytesIO(np.fromstring(rest[0], sep=" ").tobytes() if self.is_text else rest[0])
        self.face_sizes: list[int] = []
        self.elements: dict[str, Element] = {}
        for lines in self.header.split("\nelement ")[1:]:
            name, count, *_ = lines.split()
            if name == "face":
                check_triangles(int(count))
            properties = re.findall(r"\nproperty\s+(?:list\s+(\S+)\s+)?(\S+)\s+(\S+)", lines)
            if int(count):
                self.elements[name] = self.read_element(int(count), properties)

    def take(self, size: int) -> bytes:
        data = self.values.read(size)
        if len(data) != size:
            raise ValueError("it is cut short. Download it again")
        return data

    def code(self, kind: str) -> str:
        """For a type, as both struct and numpy spell it."""
        return self.order + np.dtype("f8" if self.is_text else TYPES.get(kind, kind)).char

    def read_element(self, count: int, properties: list[tuple[str, str, str]]) -> Element:
        """A property is the type of a list's length or "", the type of a value, and a name."""
        dtypes = {name: np.dtype(self.code(kind)) for _, kind, name in properties}
        length_formats = {name: struct.Struct(self.code(kind)) for kind, _, name in properties if kind}
        tables: Any
        if length_formats:
            tables = self.read_row_by_row(count, dtypes, length_formats)
        else:
            row = np.dtype(list(dtypes.items()))
            tables = np.frombuffer(self.take(count * row.itemsize), row)
        element = {}
        for _, kind, name in properties:
            is_level = name in (*RGB, "alpha") and kind.startswith("u")
            full = np.float32(np.iinfo(TYPES.get(kind, kind)).max if is_level else 1)
            element[OTHER_NAMES.get(name, name)] = tables[name] / full
        return element

    def read_row_by_row(
        self, count: int, dtypes: dict[str, np.dtype], length_formats: dict[str, struct.Struct]
    ) -> Element:
        """Each list says how long it is, so a row's end is known only when it has been read."""
        found = {name: bytearray() for name in dtypes}
        for _ in range(count):
            for name, dtype in dtypes.items():
                length = 1
                if length_format := length_formats.get(name):
                    length = int(length_format.unpack(self.take(length_format.size))[0])
                if name in ("vertex_index", "vertex_indices"):
                    self.face_sizes.append(length)
                found[name] += self.take(length * dtype.itemsize)
        return {name: np.frombuffer(found[name], dtypes[name]) for name in dtypes}

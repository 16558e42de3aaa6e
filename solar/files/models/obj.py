"""An OBJ file, as triangles.

Lines are sorted by their keyword, and numpy then reads a batch of each kind at once.
"""

import re
from array import array
from collections.abc import Iterator
from itertools import chain, islice
from pathlib import Path

import numpy as np

from .folder import ModelFolder
from .mtl import read_paints
from .polygons import triangulate
from .surface import Array, Paint, Surface, check_triangles, distinct, not_given
from .understood import OBJ, unknown_keys

BATCH = 2**20  # characters
WIDTHS = {"v": 6, "vt": 2, "vn": 3}  # a position is followed by its colour
FORMS = {"v": "v x y z", "vt": "vt u v", "vn": "vn x y z", "f": "f 1 2 3, each the number of a `v` line"}
WINDOWS_NAN = re.compile(r"-?1\.#\w+|-?nan\(\w*\)")  # as its C libraries print it


def read_obj(path: Path, folder: ModelFolder) -> Surface:
    reader = Reader(path)
    for lines in batches(path):
        reader.read(lines)
    return reader.surface(folder)


def batches(path: Path) -> Iterator[list[str]]:
    """Lines with no comments. A line that was continued leaves an empty one, so each keeps its number."""
    with path.open(encoding="utf-8-sig", errors="replace") as file:  # only names can be other than ASCII
        while text := file.read(BATCH) + file.readline():
            while text.endswith("\\\n") and len(text) < 2 * BATCH:
                text += file.readline() or "\n"
            if "\0" in text:
                raise ValueError("this is not OBJ text. Export it as OBJ, with the encoding UTF-8")
            if "#" in text or "(" in text:
                text = re.sub(r"(?m)(?<!\S)#.*|(?<=\d)#.*", "", WINDOWS_NAN.sub("nan", text))
            if "\\\n" in text:
                text = re.sub(r"(?m)^[ \t]*[vf](.*\\\n)+.*", joined, text)
            yield text.removesuffix("\n").split("\n")


def joined(lines: re.Match[str]) -> str:
    return lines[0].replace("\\\n", " ") + "\n" * lines[0].count("\n")


class Reader:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.tables: dict[str, list[Array]] = {kind: [] for kind in FORMS}  # a batch at a time
        self.counts = dict.fromkeys(FORMS, 0)  # of lines in the batches before this one
        self.sizes = array("i")  # for each face, as is the next
        self.face_materials = array("i")
        self.materials = {"": 0}
        self.material = 0
        self.libraries: list[str] = []
        self.other_keywords: dict[str, None] = {}

    def read(self, lines: list[str]) -> None:
        texts: dict[str, list[str]] = {kind: [] for kind in FORMS}
        for line in lines:
            try:
                kind, text = line.split(None, 1)
            except ValueError:
                continue
            if kind == "f":
                texts[kind].append(self.from_the_start(text, texts) if "-" in text else text)
                self.sizes.append(len(text.split()))
                self.face_materials.append(self.material)
            elif kind in texts:
                texts[kind].append(text)
            elif kind == "usemtl":
                self.material = self.materials.setdefault(" ".join(text.split()), len(self.materials))
            elif kind == "mtllib":
                self.libraries.append(text.strip())
            else:
                self.other_keywords[kind] = None

        for kind, rows in texts.items():
            if rows:
                self.add(kind, rows)
        check_triangles(len(self.sizes))

    def from_the_start(self, face: str, texts: dict[str, list[str]]) -> str:
        """A negative index counts back from the end of what has been read so far."""
        ends = [self.counts[kind] + len(texts[kind]) + 1 for kind in WIDTHS]
        corners = []
        for corner in face.split():
            indices = zip(corner.split("/"), ends, strict=False)
            absolute = [str(end + int(i)) if re.fullmatch(r"-\d+", i) else i for i, end in indices]
            corners.append("/".join(absolute))
        return " ".join(corners)

    def add(self, kind: str, rows: list[str]) -> None:
        try:
            self.tables[kind].append(parse(kind, rows))
            self.counts[kind] += len(rows)
        except (ValueError, OverflowError):
            if len(rows) == 1:
                raise bad_line(self.path, kind, self.counts[kind]) from None
            for row in rows:  # to find the bad one
                self.add(kind, [row])

    def surface(self, folder: ModelFolder) -> Surface:
        # The file counts from 1, so row 0 of each table can stand for "not given".
        coloured_points, uvs, normals = (
            np.vstack([not_given(1, WIDTHS[kind]), *self.tables.pop(kind)]) for kind in WIDTHS
        )
        points = coloured_points[:, :3]
        colours = coloured_points[:, 3:].astype(np.float32)
        corners = np.vstack([np.zeros((0, 3), dtype=np.int32), *self.tables.pop("f")])
        sizes = np.asarray(self.sizes)
        point, uv, normal = corners.T
        is_wrong = (point < 1) | (point >= len(points))
        if is_wrong.any():
            face = np.searchsorted(sizes.cumsum(), is_wrong.argmax(), side="right")
            raise bad_line(self.path, "f", int(face))
        uv[(uv < 0) | (uv >= len(uvs))] = 0
        normal[(normal < 0) | (normal >= len(normals))] = 0

        # A vertex is a point with one uv and one normal.
        first, vertex = distinct(point, uv, normal)
        point, uv, normal = corners[first].T
        triangles = vertex[triangulate(points, corners[:, 0], sizes)]
        paint_indices = np.repeat(self.face_materials, (sizes - 2).clip(0))
        folder.left_out_of_shape += unknown_keys(self.other_keywords, OBJ)
        paints = read_paints(self.libraries, list(self.materials), folder)
        if len(point) and np.isfinite(colours[1:]).all():
            paints = [Paint(uses_vertex_colours=True) if paint == Paint() else paint for paint in paints]
        return Surface(
            points[point], normals[normal], uvs[uv], colours[point], triangles, paint_indices, paints
        )


def bad_line(path: Path, kind: str, index: int) -> ValueError:
    """`index` counts only the lines of that kind. The file is read again to find the line."""
    lines = enumerate(map(str.split, chain.from_iterable(batches(path))), 1)
    of_kind = ((number, words) for number, words in lines if len(words) > 1 and words[0] == kind)
    number, words = next(islice(of_kind, index, None))
    line = " ".join(words)
    comma = ". Write 0.5 for a half, with no comma" if "," in line else ""
    return ValueError(f"line {number}: {line[:80]!r} should be like {FORMS[kind]}{comma}")


def parse(kind: str, rows: list[str]) -> Array:
    """A row for each line, or for each corner of a face. Raises ValueError if any is badly formed."""
    if kind == "f":
        return parse_corners(" ".join(rows))
    if kind == "v":
        return parse_points(rows)
    if kind == "vt":
        rows = [f"{row} 0" for row in rows]  # v may be left out
    return columns(rows, range(WIDTHS[kind])).astype(np.float32)


def columns(rows: list[str], wanted: range) -> Array:
    return np.loadtxt(rows, usecols=wanted, ndmin=2, comments=None)


def parse_points(rows: list[str]) -> Array:
    """Scanners and sculpting programs write red, green and blue after x, y and z."""
    positions = columns(rows, range(3))
    if not np.abs(positions).max() < 1e100:
        raise ValueError
    try:
        colours = columns(rows, range(3, 6))
    except ValueError:
        colours = not_given(len(rows), 3)
    if colours.max() > 2:
        colours /= 255
    return np.hstack([positions, colours])


def parse_corners(text: str) -> Array:
    """Each is v, v/vt, v//vn or v/vt/vn. What is left out is 0."""
    words = text.replace("//", "/0/").split()
    try:
        table = np.loadtxt(words, dtype=np.int32, delimiter="/", ndmin=2, comments=None)
    except ValueError:  # they may be of several forms
        padded = [f"{word}//".split("/")[:3] for word in words]
        table = np.array([[index or "0" for index in corner] for corner in padded], dtype=np.int32)
    return np.pad(table, [(0, 0), (0, 3)])[:, :3].copy()

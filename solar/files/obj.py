"""The text of an OBJ file, as triangles. Materials, groups, lines and points are passed over."""

from array import array
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from solar.files.errors import BadInput

LARGEST_MODEL = 50_000_000  # bytes
MOST_TRIANGLES = 1_000_000
MOST_CORNERS = 1000  # of one face
FORMS = {"v": "v x y z", "vt": "vt u v", "vn": "vn x y z", "f": "f 1 2 3, each from 1 to the last before it"}
Floats = NDArray[np.float64]


def read_obj(path: Path) -> Floats:
    """For each corner of each triangle: x, y, z, u, v and the normal, with NaN for what is not given."""
    try:
        if path.stat().st_size > LARGEST_MODEL:
            raise BadInput(f"{path}: the file is over the limit of {LARGEST_MODEL // 10**6} MB. Decimate it.")
        text = path.read_text(encoding="utf-8-sig", errors="replace")  # only names can be other than ASCII
    except OSError as error:
        raise BadInput(f"{path}: cannot read it: {error.strerror}.") from None
    if "\0" in text:
        raise BadInput(f"{path}: this is not OBJ text. Export it as OBJ, with the encoding UTF-8.")

    # The file counts from 1, so row 0 of each table can stand for "not given".
    tables = {"v": [[np.nan] * 3], "vt": [[np.nan] * 2], "vn": [[np.nan] * 3]}
    points, uvs, normals = tables.values()
    corners = array("q")  # for each, its row in the three tables
    sizes = []  # the number of corners of each face
    carried = ""  # the start of a line that ended in a backslash
    for number, line in enumerate(text.split("\n"), 1):
        line = carried + line.partition("#")[0]
        if line.endswith("\\") and line.lstrip()[0] in "vf" and len(line) < 100_000:
            carried = f"{line[:-1]} "
            continue
        carried = ""
        kind, *words = line.split() or ["empty"]
        try:
            if kind in tables:
                row = list(map(float, [*words, "0"][:2] if kind == "vt" else words[:3]))
                if len(row) != len(tables[kind][0]) or not abs(sum(row)) < 1e100:
                    raise ValueError
                tables[kind].append(row)
            elif kind == "f":
                for word in words:
                    v, vt, vn, *_ = f"{word}//".split("/")
                    corners.extend((row_of(v or "0", points), row_of(vt, uvs), row_of(vn, normals)))
                sizes.append(len(words))
                if len(words) > MOST_CORNERS or len(corners) // 3 - 2 * len(sizes) > MOST_TRIANGLES:
                    limits = f"{MOST_TRIANGLES:,} triangles, and {MOST_CORNERS:,} corners to a face"
                    raise BadInput(f"{path}, line {number}: the limit is {limits}. Decimate it.")
        except ValueError:
            comma = " Write 0.5 for a half, with no comma." if "," in line else ""
            shown = " ".join(line.split())[:80]
            raise BadInput(f"{path}, line {number}: {shown!r} should be like {FORMS[kind]}.{comma}") from None

    rows = np.reshape(corners, (-1, 3)).T.astype(int)
    values = np.hstack([np.array(table)[row] for table, row in zip(tables.values(), rows, strict=True)])
    return values[triangulate(values[:, :3], np.array(sizes, dtype=int))]


def row_of(word: str, table: list[list[float]]) -> int:
    """A negative index counts back from the end of what has been read so far."""
    if not word:
        return 0
    index = int(word)
    if not 0 < abs(index) < len(table):
        raise ValueError
    return index % len(table)


def triangulate(points: Floats, sizes: NDArray[np.int64]) -> NDArray[np.int64]:
    """Each face as a fan from its first corner. Where a fan folds over, the face is concave."""
    counts = (sizes - 2).clip(0)  # each face's triangles
    starts = sizes.cumsum() - sizes  # its first corner
    firsts = counts.cumsum() - counts  # its first triangle
    face = np.repeat(np.arange(len(sizes)), counts)  # each triangle's face
    second = starts[face] + np.arange(len(face)) - firsts[face] + 1
    triangles = np.column_stack([starts[face], second, second + 1])

    a, b, c = points[triangles.T]
    areas = np.cross(b - a, c - a)
    normals = np.zeros((len(sizes), 3))
    np.add.at(normals, face, areas)
    for concave in np.unique(face[(areas * normals[face]).sum(axis=1) < 0]):
        start = starts[concave]
        axis = np.abs(normals[concave]).argmax()
        x, y = points[start : start + sizes[concave], [axis - 2, axis - 1]].T  # seen along that axis
        ears = cut_ears((x + 1j * y * np.sign(normals[concave, axis])).tolist())
        triangles[firsts[concave] : firsts[concave] + counts[concave]] = start + np.array(ears)
    return triangles


def cut_ears(points: list[complex]) -> list[tuple[int, int, int]]:
    """Ear clipping, for a counter-clockwise polygon. An ear turns left, and has no other corner in it."""

    def turn(a: int, b: int, c: int) -> float:
        return ((points[b] - points[a]).conjugate() * (points[c] - points[a])).imag

    def blocks(p: int, a: int, b: int, c: int) -> bool:
        inside = turn(a, b, p) >= 0 and turn(b, c, p) >= 0 and turn(c, a, p) >= 0
        return inside and points[p] not in (points[a], points[b], points[c])

    remaining = list(range(len(points)))
    ears = []
    misses = 0
    while len(remaining) > 2:
        a, b, c, *rest = remaining
        if misses <= len(remaining):  # after that it has no ear: it crosses itself, and any cut will do
            if turn(a, b, c) <= 0 or any(blocks(p, a, b, c) for p in rest):
                remaining = [b, c, *rest, a]
                misses += 1
                continue
            misses = 0
        ears.append((a, b, c))
        remaining = [c, *rest, a]
    return ears

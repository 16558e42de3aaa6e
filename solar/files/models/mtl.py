"""The materials of an OBJ file, which are kept in .mtl files."""

import re

import numpy as np

from solar.bodies import Material

from .folder import ModelFolder
from .surface import Array, Paint, in_srgb
from .understood import MTL, unknown_keys

# One of a map's options, as in `-s 1 1 1 wood.png`
OPTION = re.compile(r"(-[a-z]+)((?:\s+(?:-?[\d.]+|on|off|[rgbmlz])(?=\s))*)\s+")
# A `mtllib` line may name several files. Any other space is part of a name.
BETWEEN_LIBRARIES = re.compile(r'(?i)(?<=\.mtl)"?\s+')
NO_MATERIAL = "", "none", "(null)"

Statements = dict[str, str]


def read_paints(libraries: list[str], names: list[str], folder: ModelFolder) -> list[Paint]:
    """One for each name. The name "" is for the faces before any `usemtl`."""
    materials: dict[str, Statements] = {}
    is_blenders = False
    for library in dict.fromkeys(libraries):
        for name in BETWEEN_LIBRARIES.split(library):
            if path := folder.find(name):
                text = path.read_text(encoding="utf-8-sig", errors="replace")
                is_blenders = text.startswith("# Blender")
                materials |= read_library(text)
    if names == [""] and len(materials) == 1:  # there is no `usemtl`, and only one that it could name
        names = list(materials)
    unknown = [name for name in names if name not in materials and name.lower() not in NO_MATERIAL]
    if unknown and not folder.warnings:
        folder.warnings.append(f"no .mtl file that it names has the material {unknown[0]}")
    return [
        paint_of(materials[name], is_blenders, folder) if name in materials else Paint() for name in names
    ]


def read_library(text: str) -> dict[str, Statements]:
    """The options of the colour map become statements of their own."""
    materials: dict[str, Statements] = {}
    statements: Statements = {}
    for line in text.splitlines():
        keyword, _, rest = " ".join(re.sub(r"(^|\s)#.*", "", line).split()).partition(" ")
        keyword = keyword.lower()
        while keyword == "map_kd" and OPTION.match(rest):
            _, option, values, rest = OPTION.split(rest, maxsplit=1)
            statements[option] = values
        if keyword == "newmtl":
            statements = materials.setdefault(rest, {})
        elif rest:
            statements[keyword] = rest
    return materials


def paint_of(statements: Statements, is_blenders: bool, folder: ModelFolder) -> Paint:
    """Ka is passed over, since exporters fill it with white or black: the diffuse colour stands for it."""

    def colour(keyword: str, default: float) -> Array:
        """One number stands for three."""
        given = numbers_in(statements.get(keyword, str(default)))
        if not given or not all(0 <= number < 1e6 for number in given):
            folder.warnings.append(f"its `{keyword} {statements[keyword]:.40}` is not numbers")
            given = [default]
        return np.resize(given, 3)

    folder.left_out += unknown_keys({key: set(numbers_in(text)) for key, text in statements.items()}, MTL)
    has_map = "map_kd" in statements
    diffuse = colour("kd", 1)
    if has_map and (is_blenders or not diffuse.any()):  # for these, the map takes the colour's place
        diffuse = np.ones(3)
    elif is_blenders:  # it writes an amount of light, as in glTF
        diffuse = in_srgb(diffuse)
    elif diffuse.max() > 10:  # it counts to 255
        diffuse = diffuse / 255
    shininess = colour("ns", 32)[0]
    specular = colour("ks", 0).tolist() if shininess >= 1 else [0, 0, 0]
    material = Material(tuple(diffuse.tolist()), tuple(specular), max(shininess, 1))
    return Paint(material, folder.image(statements["map_kd"]) if has_map else None)


def numbers_in(text: str) -> list[float]:
    try:
        return [float(word) for word in text.split()]
    except ValueError:
        return []

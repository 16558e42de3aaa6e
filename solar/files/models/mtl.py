"""The materials of an OBJ file, which are kept in .mtl files."""

import re
from contextlib import suppress

from solar.bodies import Material
from solar.transforms import Triple

from .folder import ModelFolder
from .surface import Paint

MAP_OPTIONS = re.compile(r"^(-[a-z]+(\s+(-?[\d.]+|on|off|[rgbmlz])(?=\s))*\s+)+")  # as in `-s 1 1 1 wood.png`
Statements = dict[str, str]


def read_paints(libraries: list[str], names: list[str], folder: ModelFolder) -> list[Paint]:
    """One for each name. The name "" is for the faces before any `usemtl`."""
    materials: dict[str, Statements] = {}
    for library in dict.fromkeys(libraries):
        is_a_list = len(re.findall(r"(?i)\.mtl\b", library)) > 1  # or else a space is part of the name
        for name in library.split() if is_a_list else [library]:
            if path := folder.find(name):
                materials |= read_library(path.read_text(encoding="utf-8-sig", errors="replace"))
    if names == [""] and len(materials) == 1:  # there is no `usemtl`, and only one that it could name
        names = list(materials)
    wanted = [name for name in names if name.lower() not in ("", "none", "(null)")]
    unknown = [name for name in wanted if name not in materials]
    if unknown and not folder.warnings:
        folder.warnings.append(f"no .mtl file that it names has the material {unknown[0]}")
    return [paint_of(materials[name], folder) if name in materials else Paint() for name in names]


def read_library(text: str) -> dict[str, Statements]:
    materials: dict[str, Statements] = {}
    statements: Statements = {}
    for line in text.splitlines():
        keyword, _, rest = re.sub(r"(^|\s)#.*", "", line).strip().replace("\t", " ").partition(" ")
        if keyword == "newmtl":
            statements = materials.setdefault(" ".join(rest.split()), {})
        else:
            statements[keyword.lower()] = rest.strip()
    return materials


def paint_of(statements: Statements, folder: ModelFolder) -> Paint:
    """Ka is passed over, since exporters fill it with white or black: the diffuse colour stands for it."""
    image = folder.image(MAP_OPTIONS.sub("", statements["map_kd"])) if statements.get("map_kd") else None
    diffuse = colour(statements, "kd", 1, folder)
    if statements.get("map_kd") and not any(diffuse):  # some exporters write black for "use the map"
        diffuse = 1, 1, 1
    if max(diffuse) > 10:  # it counts to 255
        diffuse = diffuse[0] / 255, diffuse[1] / 255, diffuse[2] / 255
    options = statements.get("map_kd", "")
    if re.search(r"-s (?!1(\.0*)? 1(\.0*)? )|-o (?!0(\.0*)? 0(\.0*)? )", options):
        folder.warnings.append("its maps are not moved or scaled as it asks")
    shininess, _, _ = colour(statements, "ns", 32, folder)
    if colour(statements, "d", 1, folder)[0] < 1:
        folder.warnings.append("its see-through parts are drawn solid")
    specular = colour(statements, "ks", 0, folder) if shininess >= 1 else (0, 0, 0)
    return Paint(Material(diffuse, specular, max(shininess, 1)), image)


def colour(statements: Statements, keyword: str, default: float, folder: ModelFolder) -> Triple:
    """One number stands for three."""
    if keyword in statements:
        with suppress(ValueError):
            red, green, blue, *_ = 3 * [float(word) for word in statements[keyword].split()]
            if all(0 <= number < 1e6 for number in (red, green, blue)):
                return red, green, blue
        statement = f"{keyword} {statements[keyword][:40]}"
        folder.warnings.append(f"its material has `{statement}`, which is not numbers")
    return default, default, default

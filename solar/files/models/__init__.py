"""A model file made into meshes, materials and maps: centred, scaled, and given what it lacks."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np

from solar.bodies import Material, rgb
from solar.files.errors import BadInput
from solar.files.images import LoadedMap
from solar.mesh import Mesh

from .folder import ModelFolder
from .gltf import read_gltf
from .maps import colours_as_map, fill_in_uvs, within_one_map
from .normals import is_inside_out, normals_of_faces, opposite_corners, with_normals
from .obj import read_obj
from .ply import read_ply
from .stl import read_stl
from .surface import Surface
from .understood import left_out

READERS = {".obj": read_obj, ".glb": read_gltf, ".gltf": read_gltf, ".stl": read_stl, ".ply": read_ply}
LARGEST_MODEL = 200_000_000  # bytes


@dataclass(frozen=True, eq=False)
class Part:
    """The triangles of a model that share a material. It also serves as the name of its own mesh."""

    mesh: Mesh | None  # with None, it is the whole model
    material: Material
    texture: LoadedMap | None


@dataclass(frozen=True)
class Model:
    mesh: Mesh  # all of it
    parts: list[Part]
    shape_warnings: list[str]
    paint_warnings: list[str]  # these matter only to a body that shows the parts


def read_model(path: Path) -> Model:
    folder = ModelFolder(path)
    try:
        with np.errstate(invalid="ignore", over="ignore"):
            surface = tidied(read_surface(path, folder))
        mesh = mesh_of(surface)
        parts = parts_of(surface)
    except OSError as error:
        raise BadInput(f"{path}: cannot read it: {error.strerror or error}.") from None
    except Exception as error:  # trimesh raises whatever it runs into
        reason = str(error).rstrip(".") or "it is cut short"
        raise BadInput(f"{path}: this cannot be drawn: {reason}.") from None

    shape_warnings = left_out(folder.left_out_of_shape)
    if is_inside_out(mesh):
        shape_warnings.append("its triangles face inwards, so from outside only its far side shows")
    if all(map(is_black, parts)):
        folder.warnings.append("its colours are all black. Give the body a `material`")
    return Model(mesh, parts, shape_warnings, folder.warnings + left_out(folder.left_out))


def read_surface(path: Path, folder: ModelFolder) -> Surface:
    suffix = path.suffix.lower()
    if suffix not in READERS:
        raise ValueError(f"a model must be one of {', '.join(READERS)}. Export it as .glb")
    if path.stat().st_size > LARGEST_MODEL:
        raise ValueError(f"the file is over the limit of {LARGEST_MODEL // 10**6} MB. Decimate it")
    return READERS[suffix](path, folder)


def tidied(surface: Surface) -> Surface:
    """Centred and scaled, with a normal and a uv at every vertex."""
    faces = normals_of_faces(surface)
    has_area = np.abs(faces).sum(axis=1) > 0  # or it faces no way
    if not has_area.any():
        raise ValueError("there is no triangle in it")
    surface = surface.with_triangles(has_area)
    low = surface.positions.min(axis=0)
    high = surface.positions.max(axis=0)
    surface.positions = (2 * surface.positions - low - high) / (high - low).max()
    fill_in_uvs(surface)
    return with_back_sides(with_normals(surface, faces[has_area]))


def with_back_sides(surface: Surface) -> Surface:
    """The core culls back faces. So a double-sided part that is not closed gets each triangle both ways."""
    is_double_sided = np.array([paint.is_double_sided for paint in surface.paints])[surface.paint_indices]
    if not is_double_sided.any():
        return surface
    has_open_edge = (opposite_corners(surface) < 0).reshape(-1, 3).any(axis=1)
    is_doubled = is_double_sided & np.isin(surface.paint_indices, surface.paint_indices[has_open_edge])
    if not is_doubled.any():
        return surface
    count = len(surface.positions)
    triangles = np.vstack([surface.triangles, count + surface.triangles[is_doubled, ::-1]])
    doubled = surface.with_vertices(np.tile(np.arange(count), 2), triangles)
    doubled.normals[count:] *= -1
    doubled.paint_indices = np.append(surface.paint_indices, surface.paint_indices[is_doubled])
    return doubled


def mesh_of(surface: Surface) -> Mesh:
    return within_one_map(Mesh(surface.positions, surface.normals, surface.uvs, surface.triangles))


def parts_of(surface: Surface) -> list[Part]:
    maps = {id(paint.image): LoadedMap(paint.image) for paint in surface.paints if paint.image}
    used = np.unique(surface.paint_indices)
    parts = []
    for index in used:
        paint = surface.paints[index]
        wanted = np.flatnonzero(surface.paint_indices == index)
        texture = maps.get(id(paint.image))
        mesh = None
        if paint.uses_vertex_colours:
            mesh, image = colours_as_map(surface.with_triangles(wanted))
            texture = LoadedMap(image)
        elif len(used) > 1:
            mesh = mesh_of(surface.with_triangles(wanted))
        parts.append(Part(mesh, paint.material, texture))
    return parts


def is_black(part: Part) -> bool:
    has_black_map = part.texture and not part.texture.image.convert("RGB").getbbox()
    return max(rgb(part.material.diffuse)) < 0.01 or bool(has_black_map)

"""glTF and GLB files, read by trimesh. What they hold that cannot be drawn is named."""

import io
import json
from pathlib import Path
from typing import Any

import numpy as np

from solar.bodies import Material
from solar.files.errors import BadInput
from solar.files.images import MOST_PIXELS

from .folder import ModelFolder
from .surface import MOST_TRIANGLES, TOO_MANY, Array, Paint, Surface, not_given

COMPRESSED = "KHR_draco_mesh_compression", "EXT_meshopt_compression", "KHR_meshopt_compression"
UNDRAWN_EXTENSIONS = {
    "KHR_texture_basisu": "its KTX2 maps are left out",
    "KHR_texture_transform": "its maps are not moved or scaled as it asks",
}
TRIANGLES_AND_STRIPS = 4, 5


def read_gltf(path: Path, folder: ModelFolder) -> tuple[Surface, list[str]]:
    """The surface, and warnings about its shape."""
    from trimesh.exchange import gltf
    from trimesh.scene.transforms import SceneGraph

    data = path.read_bytes()
    is_binary = data.startswith(b"glTF")
    text = data[20 : 20 + int.from_bytes(data[12:16], "little")] if is_binary else data
    try:
        header = json.loads(text)
    except ValueError:
        raise BadInput(f"{path}: this is not a whole glTF file. Download it again.") from None
    for name in set(COMPRESSED).intersection(header.get("extensionsRequired", [])):
        raise BadInput(f"{path}: its meshes are compressed ({name}). Export it again, with no compression.")
    if any(accessor["count"] > 30 * MOST_TRIANGLES for accessor in header.get("accessors", [])):
        raise BadInput(f"{path}: {TOO_MANY}")
    folder.warnings += undrawn_looks(header)

    resolver: Any = folder
    if is_binary:
        scene = gltf.load_glb(io.BytesIO(data), resolver)
    else:
        without_byte_order_mark = json.dumps(header).encode()
        scene = gltf.load_gltf(io.BytesIO(without_byte_order_mark), resolver)
    graph: Any = SceneGraph
    nodes = graph(scene["base_frame"])
    for edge in scene["graph"]:
        nodes.update(**edge)
    placed = [nodes[name] for name in nodes.nodes_geometry]
    placed = [(matrix, scene["geometry"][name]) for matrix, name in placed]
    placed = [(matrix, primitive) for matrix, primitive in placed if "faces" in primitive]
    if sum(len(primitive["faces"]) for _, primitive in placed) > MOST_TRIANGLES:
        raise BadInput(f"{path}: {TOO_MANY}")
    return joined(placed, folder), undrawn_shapes(header)


def undrawn_shapes(header: dict[str, Any]) -> list[str]:
    primitives = [primitive for mesh in header.get("meshes", []) for primitive in mesh["primitives"]]
    modes = {primitive.get("mode", 4) for primitive in primitives}
    found = {
        "it is skinned, and is drawn without its skeleton's pose": header.get("skins"),
        "its animations are not played": header.get("animations"),
        "its morph targets are left out": any("targets" in primitive for primitive in primitives),
        "its points, lines and triangle fans are left out": modes.difference(TRIANGLES_AND_STRIPS),
    }
    return [warning for warning, is_found in found.items() if is_found]


def undrawn_looks(header: dict[str, Any]) -> list[str]:
    used = header.get("extensionsUsed", [])
    warnings = [words for name, words in UNDRAWN_EXTENSIONS.items() if name in used]
    if any(material.get("alphaMode", "OPAQUE") != "OPAQUE" for material in header.get("materials", [])):
        warnings.append("its see-through parts are drawn solid")
    return warnings


def joined(placed: list[tuple[Array, dict[str, Any]]], folder: ModelFolder) -> Surface:
    """One surface, from each primitive and the matrix of its node."""
    paints: dict[tuple[int, bool], tuple[int, Paint]] = {}
    columns = [[not_given(0, width)] for width in (3, 3, 2, 3)]
    triangles = [np.zeros((0, 3), dtype=np.int32)]
    paint_indices = [np.zeros(0, dtype=np.int32)]
    vertex_count = 0
    for matrix, primitive in placed:
        linear = matrix[:3, :3]
        count = len(primitive["vertices"])
        visual = primitive.get("visual")
        material = visual.material if visual else None
        colours = visual.vertex_attributes.get("color") if visual else primitive.get("vertex_colors")
        uvs = visual.uv if visual else None
        normals = primitive.get("vertex_normals", not_given(count, 3))
        columns[0].append(primitive["vertices"] @ linear.T + matrix[:3, 3])
        columns[1].append((normals @ np.linalg.pinv(linear)).astype(np.float32))
        columns[2].append(not_given(count, 2) if uvs is None else uvs.astype(np.float32))
        columns[3].append(not_given(count, 3) if colours is None else encoded(colours))

        faces = primitive["faces"].astype(np.int32)
        if not 0 <= faces.min(initial=0) <= faces.max(initial=0) < count:
            raise ValueError("a triangle names a vertex that is not there")
        is_mirrored = np.linalg.det(linear) < 0
        triangles.append(vertex_count + (faces[:, ::-1] if is_mirrored else faces))
        key = id(material), colours is not None
        if key not in paints:
            paints[key] = len(paints), paint_of(material, colours is not None, folder)
        paint_indices.append(np.full(len(faces), paints[key][0], dtype=np.int32))
        vertex_count += count
    positions, normals, uvs, colours = map(np.vstack, columns)
    in_order = [paint for _, paint in paints.values()]
    return Surface(positions, normals, uvs, colours, np.vstack(triangles), np.hstack(paint_indices), in_order)


def encoded(colours: Array) -> Array:
    """glTF's colours are amounts of light, and ours are as on the screen, in sRGB. Chapter 28."""
    light = colours[..., :3] / (np.iinfo(colours.dtype).max if colours.dtype.kind == "u" else 1)
    light = light.clip(0, 1).astype(np.float32)
    return np.where(light < 0.0031308, 12.92 * light, 1.055 * light ** (1 / 2.4) - 0.055)


def paint_of(material: Any, has_colours: bool, folder: ModelFolder) -> Paint:
    """Phong's model has no roughness, so that only dims the highlight."""
    if material is None:
        return Paint(uses_vertex_colours=has_colours)
    base = np.ones(3) if material.baseColorFactor is None else encoded(material.baseColorFactor)
    roughness = 1 if material.roughnessFactor is None else min(max(material.roughnessFactor, 0), 1)
    image = material.baseColorTexture
    try:
        if image and image.width * image.height > MOST_PIXELS:
            raise OSError
        if image:
            image.load()
    except OSError:
        folder.warnings.append("one of its maps is not a readable picture")
        image = None
    phong = Material(tuple(base.round(4).tolist()), specular=0.1 + 0.5 * (1 - roughness))
    return Paint(phong, image, has_colours and image is None, bool(material.doubleSided))

"""What is behind a texture() call: how its texture is read, and what an earlier pass put there."""

import numpy as np
from OpenGL import GL as gl

from ..experiments.draws import Draw
from ..experiments.framebuffers import read_texel
from ..experiments.uniforms import samplers_of
from ..job import Report
from ..source.outputs import COUNT, DRAW_NUMBER
from ..watching.calls import name_of
from ..watching.places import probe_command
from ..watching.records import records
from ..watching.state import ask, get
from .twins import Twins
from .variables import plain

TARGETS = {
    gl.GL_SAMPLER_2D: gl.GL_TEXTURE_2D,
    gl.GL_SAMPLER_2D_SHADOW: gl.GL_TEXTURE_2D,
    gl.GL_SAMPLER_CUBE: gl.GL_TEXTURE_CUBE_MAP,
}
SETTINGS = {
    "wrap": (gl.GL_TEXTURE_WRAP_S, gl.GL_TEXTURE_WRAP_T),
    "filter": (gl.GL_TEXTURE_MIN_FILTER, gl.GL_TEXTURE_MAG_FILTER),
}


def explain_textures(draw: Draw, shader: Report, earlier: Twins) -> None:
    """Add to the values and the warnings of a shader that has been described."""
    samplers = {sampler.name: sampler for sampler in samplers_of(draw.program)}
    by_site = {value["site"]: value for value in shader["values"]}
    for value in shader["values"]:
        if value["kind"] != "texture" or not value["times"]:
            continue
        name = value["name"].partition("(")[2].removesuffix(")")
        if len(samplers) == 1:  # it may have come through a parameter
            (name,) = samplers
        sampler = samplers.get(name)
        if not sampler or sampler.constant not in TARGETS:
            continue
        texture = sampler.texture()
        target = TARGETS[sampler.constant]
        with sampler.on_its_unit():
            value |= {key: [setting(target, each) for each in names] for key, names in SETTINGS.items()}
        value |= {"texture": texture, "format": records.texture_formats.get(texture)}
        if texture in records.drawn_into and texture in records.texture_sizes:
            coordinates = by_site[value["site"] - 1]["value"]
            value["earlier"] = earlier_pass(texture, coordinates, "Fetch" in value["name"], earlier)
            shader["warnings"][:0] = warnings_about(value, shader, earlier)


def setting(target: int, name: int) -> str:
    """A sampler object overrides the texture."""
    sampler = get(gl.GL_SAMPLER_BINDING)
    if sampler:
        return name_of(ask(gl.glGetSamplerParameteriv, sampler, name))
    return name_of(ask(gl.glGetTexParameteriv, target, name))


def earlier_pass(texture: int, coordinates: list[float], are_texels: bool, earlier: Twins) -> Report | None:
    """None if the coordinates are outside the texture."""
    size = records.texture_sizes[texture]
    texel = np.array(coordinates[:2], dtype=float) * (1 if are_texels else size)
    if not ((texel >= 0) & (texel < size)).all():
        return None
    x, y = map(int, texel)
    framebuffer = records.drawn_into[texture]
    pixel = x, size[1] - 1 - y
    found: Report = {
        "framebuffer": framebuffer,
        "pixel": pixel,
        "command": probe_command(framebuffer, *pixel),
    }
    if texture in earlier.twins:
        numbers = earlier.twins[texture].pixels[y, x]
        found["stored"] = plain(read_texel(texture, x, y))
        if numbers[COUNT]:
            found |= {"draw": int(numbers[DRAW_NUMBER]), "wrote": plain(numbers[:4])}
    return found


def warnings_about(value: Report, shader: Report, earlier: Twins) -> list[Report]:
    texture = value["texture"]
    if any(each["site"] == value["site"] for each in shader["warnings"]):
        return [
            each | {"message": f"In an earlier pass, {each['message']}"}
            for each in earlier.nan_origins(texture)
        ]
    found = value["earlier"] or {}
    for wrote, stored in zip(found.get("wrote", ()), found.get("stored", ()), strict=False):
        if isinstance(wrote, float) and wrote < -0.01 and stored == 0:
            message = (
                f"Draw {found['draw']} wrote {wrote:.3g} into this texture, and {value['format']} stored 0."
            )
            return [records.textures_made[texture]._asdict() | {"message": message, "site": 0}]
    return []

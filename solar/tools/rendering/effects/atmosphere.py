"""Clouds, city lights and a thin rim of air: several textures on one body. Chapter 23."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from OpenGL import GL as gl

from solar.files.schema.scene import AtmosphereTable
from solar.files.schema.values import rgb
from solar.frame import Frame
from solar.graph import Placement
from solar.shaders import Program, location
from solar.textures import bind_texture
from solar.tools.rendering.effects.effect import Effect
from solar.tools.rendering.gpu.cache import Gpu
from solar.tools.rendering.gpu.patches import Patch

CLOUD_UNIT, LIGHTS_UNIT = 3, 4


@dataclass(frozen=True)
class Settings:
    airs: dict[str, AtmosphereTable]  # by the body's name
    maps: Mapping[str | None, Path]


def prepare(frame: Frame, settings: Settings) -> Effect:
    """The rim is a ball's, so other meshes have no air."""

    def patch(placement: Placement) -> Patch | None:
        if placement.body.mesh == "sphere" and (air := settings.airs.get(placement.body.name)):
            return Patch("effects/atmosphere.frag", partial(set_uniforms, air, settings))
        return None

    return Effect(patch)


def set_uniforms(air: AtmosphereTable, settings: Settings, gpu: Gpu, program: Program) -> None:
    # A missing map is white, so it is switched off by a gain of 0.
    clouds, lights = settings.maps.get(air.clouds), settings.maps.get(air.lights)
    bind_texture(CLOUD_UNIT, gpu.layers[clouds])
    bind_texture(LIGHTS_UNIT, gpu.layers[lights])
    gl.glUniform1i(location(program, "cloud_map"), CLOUD_UNIT)
    gl.glUniform1i(location(program, "lights_map"), LIGHTS_UNIT)
    gl.glUniform1f(location(program, "cloud_gain"), 1 if clouds else 0)
    gl.glUniform3f(location(program, "lights_gain"), *rgb(air.gain if lights else 0))
    gl.glUniform3f(location(program, "rim_colour"), *rgb(air.rim))

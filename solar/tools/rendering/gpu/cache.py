"""What is kept on the GPU between frames: made when first needed, and deleted when long unused."""

import re
from collections.abc import Callable, Hashable, Sequence
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

from OpenGL import GL as gl

from solar.buffers import VertexArray, create_vertex_array
from solar.files.errors import BadInput, shader_advice
from solar.files.images import read_layer, read_map, read_opacity
from solar.files.shader_text import Phong, read_shader
from solar.shaders import Program, ShaderError, build_program
from solar.textures import create_texture, largest_texture, upload_level
from solar.tools.rendering.gpu.offscreen import Framebuffer
from solar.tools.rendering.gpu.patches import Patch, patched
from solar.tools.rendering.mipmaps import Reader, read_levels

T = TypeVar("T")
SPARE_UNIT = 7  # making a texture binds it, which must not displace one that is about to be drawn with
FILTERS = {  # from afar, and up close
    "nearest": (gl.GL_NEAREST, gl.GL_NEAREST),
    "linear": (gl.GL_LINEAR, gl.GL_LINEAR),
    "one level": (gl.GL_LINEAR_MIPMAP_NEAREST, gl.GL_LINEAR),
}


class Shelf:
    """A few GL objects of one kind. The one used longest ago makes room for a new one."""

    def __init__(self, room: int, delete: Callable[[Any], object]) -> None:
        self.room, self.delete = room, delete
        self.items: dict[Hashable, Any] = {}

    def get(self, key: Hashable, create: Callable[[], T]) -> T:
        item: T = self.items.pop(key) if key in self.items else create()
        self.items[key] = item
        self.trim(self.room)
        return item

    def trim(self, room: int) -> None:
        while len(self.items) > room:
            self.delete(self.items.pop(next(iter(self.items))))


class Maps(dict[Path | str | None, int]):
    """Textures by file, each read when it is first asked for."""

    def __init__(self, read: Reader) -> None:
        self.read = read

    def __missing__(self, path: Path | None) -> int:
        levels = read_levels(path, largest_texture(), self.read)
        gl.glActiveTexture(gl.GL_TEXTURE0 + SPARE_UNIT)
        self[path] = create_texture(levels[-1])  # one texel, so the driver has no levels to work out
        for level, pixels in enumerate(levels):
            upload_level(level, pixels)
        return self[path]


def delete_vertex_array(array: VertexArray) -> None:
    gl.glDeleteVertexArrays(1, [array.vao])
    gl.glDeleteBuffers(len(array.buffers), array.buffers)


class Gpu:
    def __init__(self, shaders: Phong) -> None:
        self.shaders = shaders  # that bodies are drawn with
        self.programs = Shelf(32, lambda program: gl.glDeleteProgram(program.handle))
        self.arrays = Shelf(24, delete_vertex_array)
        self.models = Shelf(30_000, delete_vertex_array)  # every body may have its own, in three forms
        self.framebuffers = {use: Shelf(1, Framebuffer.delete) for use in ("picture", "samples", "probe")}
        self.samplers = Shelf(len(FILTERS), lambda sampler: gl.glDeleteSamplers(1, [sampler]))
        self.maps, self.opacities, self.layers = Maps(read_map), Maps(read_opacity), Maps(read_layer)

    def phong(self, patches: Sequence[Patch] = (), shaders: Phong | None = None) -> Program:
        shaders = shaders or self.shaders
        try:
            return self.programs.get((shaders, *patches), lambda: build_program(*patched(shaders, patches)))
        except ShaderError as error:
            advice = shader_advice(error, shaders.folder)
        if patches:
            self.phong((), shaders)  # a fault in the plain shaders is raised here, with its true line
            reason = re.sub(r".*?, line \d+: ", "", advice.partition("\n")[0])
            advice = f"The shaders in {shaders.folder} compile, but not with this view: {reason}\n"
            advice += "Keep the names and parameters of their functions, inputs and uniforms."
        raise BadInput(advice)

    def program(self, name: str) -> Program:
        """A program of its own: NAME.vert and NAME.frag under glsl/."""
        files = f"{name}.vert", f"{name}.frag"
        return self.programs.get(name, lambda: build_program(*map(read_shader, files)))

    def square(self) -> VertexArray:
        corners, triangles = [(-1, -1), (1, -1), (1, 1), (-1, 1)], [(0, 1, 2), (0, 2, 3)]
        return self.arrays.get("square", lambda: create_vertex_array([corners], triangles))

    def framebuffer(self, size: tuple[int, int], samples: int, use: str) -> Framebuffer:
        return self.framebuffers[use].get((size, samples), partial(Framebuffer, size, samples))

    def sampler(self, kind: str) -> int:
        """Filtering that overrides a texture's own. Sampler 0 leaves the texture's mipmaps in force."""

        def create() -> int:
            sampler = int(gl.glGenSamplers(1))
            gl.glSamplerParameteri(sampler, gl.GL_TEXTURE_MIN_FILTER, FILTERS[kind][0])
            gl.glSamplerParameteri(sampler, gl.GL_TEXTURE_MAG_FILTER, FILTERS[kind][1])
            gl.glSamplerParameteri(sampler, gl.GL_TEXTURE_WRAP_T, gl.GL_CLAMP_TO_EDGE)
            return sampler

        return 0 if kind == "mipmap" else self.samplers.get(kind, create)

    def delete(self) -> None:
        gl.glUseProgram(0)
        for shelf in self.programs, self.models, self.arrays, self.samplers, *self.framebuffers.values():
            shelf.trim(0)
        for maps in self.maps, self.opacities, self.layers:
            while maps:
                gl.glDeleteTextures([maps.popitem()[1]])

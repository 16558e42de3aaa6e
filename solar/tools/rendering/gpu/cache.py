"""What is kept on the GPU between frames: made when first needed, and deleted when long unused."""

from collections.abc import Callable, Hashable, Sequence
from functools import lru_cache, partial
from typing import Any, TypeVar

from OpenGL import GL as gl

from solar import GLSL
from solar.bodies import Name
from solar.buffers import VertexArray, create_vertex_array, upload_mesh
from solar.files.errors import BadInput, shader_advice
from solar.files.images import read_layer
from solar.files.shader_text import Phong, read_shader
from solar.mesh import Mesh
from solar.shaders import Program, ShaderError, build_program
from solar.textures import create_texture, largest_texture
from solar.tools.check.experiments.programs import copy_uniforms, sources_of
from solar.tools.check.experiments.uniforms import uniforms_of
from solar.tools.check.source.logs import first_error
from solar.tools.check.watching.state import ask, temporarily

from ..planning.meshes import MeshKey, in_form
from . import core
from .offscreen import Framebuffer, checked_framebuffer
from .patches import Patch, patched

T = TypeVar("T")
MIN, MAG = gl.GL_TEXTURE_MIN_FILTER, gl.GL_TEXTURE_MAG_FILTER


class LruCache:
    """GL objects of one kind. When it is full, the least recently used is deleted."""

    def __init__(self, capacity: int, delete: Callable[[Any], object]) -> None:
        self.capacity = capacity
        self.delete = delete
        self.items: dict[Hashable, Any] = {}

    def get(self, key: Hashable, create: Callable[[], T]) -> T:
        item: T = self.items.pop(key) if key in self.items else create()
        self.items[key] = item
        self.trim(self.capacity)
        return item

    def trim(self, size: int) -> None:
        while len(self.items) > size:
            self.delete(self.items.pop(next(iter(self.items))))


class OnDemand(dict[Any, T]):
    """A dictionary that makes each value when its key is first looked up."""

    def __init__(self, create: Callable[[Any], T]) -> None:
        self.create = create

    def __missing__(self, key: object) -> T:
        self[key] = self.create(key)
        return self[key]


class Gpu:
    def __init__(self, shaders: Phong) -> None:
        self.shaders = shaders  # that bodies are drawn with
        self.assets = core.set_up()
        # A frame holds all its programs at once, so these are trimmed between frames.
        self.programs = LruCache(1000, lambda program: gl.glDeleteProgram(program.handle))
        self.arrays = LruCache(24, core.delete_vertex_array)
        self.models = LruCache(30_000, core.delete_vertex_array)  # each body may have its own, in three forms
        self.framebuffers = OnDemand(lambda use: LruCache(1, Framebuffer.delete))
        self.maps = OnDemand(core.load_map)
        self.maps.update(self.assets.textures)
        self.layers = OnDemand(load_layer)
        self.samplers = OnDemand(partial(create_sampler, self.maps[None]))
        self.mesh = lru_cache(maxsize=6)(self.read_mesh)
        self.levels = lru_cache(maxsize=6)(lambda name: core.read_back_levels(self.maps[name]))

    def vertex_array(self, key: MeshKey) -> VertexArray:
        cache = self.arrays if key.is_passing else self.models
        if key == key.plain:
            return cache.get(key, lambda: core.load_mesh(key.name, key.detail))
        return cache.get(key, lambda: upload_mesh(self.mesh(key)))

    def read_mesh(self, key: MeshKey) -> Mesh:
        return in_form(core.read_back_mesh(self.vertex_array(key.plain)), key)

    def phong(self, patches: Sequence[Patch] = (), shaders: Phong | None = None) -> Program:
        shaders = shaders or self.shaders
        return self.programs.get((shaders, *patches), lambda: self.build(patches, shaders))

    def build(self, patches: Sequence[Patch], shaders: Phong) -> Program:
        """A patched program starts from the plain one's text, and from any uniforms that set_up gave it."""
        uniforms_of.cache_clear()  # a deleted program's number is used again
        if not patches:
            return plain_program(shaders)
        plain = self.phong((), shaders).handle
        sources = sources_of(plain)
        try:
            program = build_program(
                *patched(sources[gl.GL_VERTEX_SHADER], sources[gl.GL_FRAGMENT_SHADER], patches)
            )
        except ShaderError as error:
            reason, _ = first_error(str(error).replace("wrapped_", ""))
            advice = "Keep the names and parameters of their functions, inputs and uniforms."
            raise BadInput(
                f"The shaders in {shaders.folder} work, but not with this view: {reason}\n{advice}"
            ) from None
        with temporarily({gl.GL_CURRENT_PROGRAM: program.handle}):
            copy_uniforms(plain, program.handle)
        return program

    def use_program(self, name: str) -> Program:
        """Start using the program of NAME.vert and NAME.frag under glsl/."""
        files = f"{name}.vert", f"{name}.frag"
        program = self.programs.get(name, lambda: build_program(*map(read_shader, files)))
        gl.glUseProgram(program.handle)
        return program

    def square(self) -> VertexArray:
        corners = [(-1, -1), (1, -1), (1, 1), (-1, 1)]
        return self.arrays.get("square", lambda: create_vertex_array([corners], [(0, 1, 2), (0, 2, 3)]))

    def framebuffer(self, size: tuple[int, int], samples: int, use: str) -> Framebuffer:
        return self.framebuffers[use].get((size, samples), partial(checked_framebuffer, size, samples))


def plain_program(shaders: Phong) -> Program:
    if shaders.folder == GLSL:
        return core.load_program()
    try:
        return build_program(shaders.vertex, shaders.fragment)
    except ShaderError as error:
        raise BadInput(shader_advice(error, shaders.folder)) from None


def load_layer(name: Name) -> int:
    with temporarily(core.SPARE_UNIT):
        return create_texture(read_layer(name, largest_texture()))


def create_sampler(texture: int, filtering: str) -> int:
    """While a sampler object is bound to a unit, it overrides how a texture is read.

    This one is like `texture`, but for its filter. A "draft" reads one mipmap level, and not two.
    """
    with temporarily({gl.GL_TEXTURE_BINDING_2D: texture}):
        names = MIN, MAG, gl.GL_TEXTURE_WRAP_S, gl.GL_TEXTURE_WRAP_T
        settings = {name: ask(gl.glGetTexParameteriv, gl.GL_TEXTURE_2D, name) for name in names}
    if filtering != "draft":
        settings[MIN] = settings[MAG] = gl.GL_NEAREST if filtering == "nearest" else gl.GL_LINEAR
    if settings[MIN] == gl.GL_LINEAR_MIPMAP_LINEAR:
        settings[MIN] = gl.GL_LINEAR_MIPMAP_NEAREST
    # For v from 0 to 1 the two are alike. This keeps llvmpipe off its 8-bit filter, which speckles on x86.
    if settings[gl.GL_TEXTURE_WRAP_T] == gl.GL_CLAMP_TO_EDGE:
        settings[gl.GL_TEXTURE_WRAP_T] = gl.GL_MIRRORED_REPEAT
    sampler = int(gl.glGenSamplers(1))
    for name, value in settings.items():
        gl.glSamplerParameteri(sampler, name, value)
    return sampler

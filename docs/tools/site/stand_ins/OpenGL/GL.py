"""OpenGL 3.3's calls, made on WebGL 2. Most have the same name and arguments there, and need no code here."""

import re
from collections.abc import Callable
from functools import cache, partial
from typing import Any

import numpy as np
from js import Object, WebGL2RenderingContext
from pyodide.ffi import JsException, to_js

from . import glsl
from .error import GLError, advice

ERRORS = {
    0x500: "GL_INVALID_ENUM",
    0x501: "GL_INVALID_VALUE",
    0x502: "GL_INVALID_OPERATION",
    0x505: "GL_OUT_OF_MEMORY",
    0x506: "GL_INVALID_FRAMEBUFFER_OPERATION",
    0x9242: "a lost context",
}
ALWAYS_ON = {
    "GL_MULTISAMPLE": 0x809D,
    "GL_PROGRAM_POINT_SIZE": 0x8642,
    "GL_TEXTURE_CUBE_MAP_SEAMLESS": 0x884F,
}
KINDS = "Buffer", "Framebuffer", "Renderbuffer", "Sampler", "Texture", "VertexArray"  # that glGen... makes

# Where OpenGL takes a number, WebGL takes an object. These are the places of such arguments.
HANDLES = {
    r"(attach|detach)Shader": (0, 1),
    r"bind(Buffer|Framebuffer|Renderbuffer|Sampler|Texture)": (1,),
    r"bindBuffer(Base|Range)": (2,),
    r"framebuffer(Texture2D|Renderbuffer)": (3,),
    r".*(Program|Shader).*|shaderSource|.*Location|.*BlockIndex": (0,),
    r"uniform.*|bindVertexArray|delete.*|sampler.*": (0,),
}
OFFSETS = {"vertexAttribPointer": 5, "vertexAttribIPointer": 4, "drawElements": 3, "drawElementsInstanced": 3}
NUMBER_TYPES = {"f": np.float32, "i": np.int32, "u": np.uint32}


class State:
    """Of one window. glfw.py makes it."""

    def __init__(self, context: Any = None) -> None:
        self.context = context
        self.objects: dict[int, Any] = {}  # by handle
        self.locations: dict[tuple[int, str], int] = {}
        self.sources: dict[int, str] = {}
        self.checked_frames = 2  # asking for errors is slow, so after these it is done once a frame
        self.unexplained = 0  # an error that was found in that way


_state = State()


def _call(name: str, *arguments: Any) -> Any:
    if _state.context is None:
        raise GLError("there is no current context. Call glfw.make_context_current first.")
    places = _handle_places(name)
    given = [_object(value) if place in places else _plain(value) for place, value in enumerate(arguments)]
    try:
        result = getattr(_state.context, name)(*given)
    except JsException as error:
        reason = error.message.rpartition("Context': ")[2]
        raise GLError(f"{_full_name(name)} was given the wrong arguments: {reason}") from None
    if _state.checked_frames and (error := _state.context.getError()):
        needs_program = name.startswith(("draw", "uniform"))
        lacks_it = needs_program and not _state.context.getParameter(WebGL2RenderingContext.CURRENT_PROGRAM)
        hint = ". No program is in use: call glUseProgram first." if lacks_it else ""
        raise GLError(f"{_full_name(name)} gives {ERRORS.get(error, error)}{hint}")
    return result


def _full_name(method: str) -> str:
    return f"gl{method[0].upper()}{method[1:]}"


def _end_frame() -> None:
    """An error from an unchecked frame nearly always comes again in the next, which finds its line."""
    if _state.unexplained:
        raise GLError(f"a call in the frame before this one gave {ERRORS.get(_state.unexplained)}")
    _state.unexplained = _state.context.getError()
    _state.checked_frames = 1 if _state.unexplained else max(_state.checked_frames - 1, 0)


@cache
def _handle_places(name: str) -> tuple[int, ...]:
    patterns = [] if name.startswith("create") else HANDLES
    return next((HANDLES[pattern] for pattern in patterns if re.fullmatch(pattern, name)), ())


def _object(handle: int) -> Any:
    if handle > 0 and handle not in _state.objects:
        raise GLError(f"nothing has the handle {handle}, which gives GL_INVALID_VALUE")
    return _state.objects.get(handle)


def _handle(thing: Any) -> int:
    _state.objects[len(_state.objects) + 1] = thing
    return len(_state.objects)


def _plain(value: Any) -> Any:
    return value.item() if isinstance(value, np.generic) else value


def _array(data: Any, kind: type) -> Any:
    if isinstance(data, bytes | bytearray):
        return to_js(np.frombuffer(data, kind))
    return to_js(np.ascontiguousarray(data, kind).ravel())


def _adapted(name: str) -> Callable[..., Any] | None:
    """The function for a call that follows one of a few patterns, or None if WebGL lacks it."""
    kind = name.removeprefix("glGen").removeprefix("glDelete").removesuffix("s")
    method = name[2].lower() + name[3:]
    if name.startswith("glGen") and kind in KINDS:

        def generate(count: int) -> Any:
            handles = [_handle(_call(f"create{kind}")) for _ in range(count)]
            return handles[0] if count == 1 else np.array(handles)

        return generate
    if name.startswith("glDelete") and kind in KINDS:
        return lambda *given: [_call(f"delete{kind}", handle) for handle in np.ravel(given[-1]).tolist()]
    if not hasattr(WebGL2RenderingContext.prototype, method):
        return None
    if method.startswith("create"):
        return lambda *given: _handle(_call(method, *given))
    if vector := re.fullmatch(r"uniform(?:\d|Matrix[\dx]+)([fiu])i?v", method):
        number = NUMBER_TYPES[vector[1]]

        def set_uniform(location: int, _count: int, *given: Any) -> None:
            _call(method, location, *given[:-1], _array(given[-1], number))

        return set_uniform
    if method in OFFSETS:
        place = OFFSETS[method]
        return lambda *given: _call(method, *given[:place], _offset(given[place]), *given[place + 1 :])
    return partial(_call, method)


def _offset(pointer: Any) -> int:
    return int(getattr(pointer, "value", pointer) or 0)


def __getattr__(name: str) -> Any:
    if name.startswith("GL_"):
        found = ALWAYS_ON.get(name) or getattr(WebGL2RenderingContext, name[3:], None)
    else:
        found = _adapted(name) if re.match("gl[A-Z]", name) else None
    if found is None:
        raise AttributeError(f"WebGL has no {name}. {advice(name, globals().get('__all__', ()))}")
    globals()[name] = found
    return found


GL_FALSE = False
GL_TRUE = True


def glEnable(switch: int) -> None:
    if switch not in ALWAYS_ON.values():
        _call("enable", switch)


def glBufferData(target: int, *given: Any) -> None:
    """The size may be left out, as in PyOpenGL."""
    *size, data, usage = given
    if data is None:
        _call("bufferData", target, size[0], usage)
    else:
        _call("bufferData", target, _bytes(data, *size), usage)


def glBufferSubData(target: int, offset: int, *given: Any) -> None:
    *size, data = given
    _call("bufferSubData", target, offset, _bytes(data, *size))


def _bytes(data: Any, size: int | None = None) -> Any:
    if isinstance(data, list | tuple):
        raise TypeError("a buffer is filled from an array, such as np.array(corners, dtype=np.float32).")
    if isinstance(data, np.ndarray) and data.itemsize == 8:
        print(f"Note: this array is {data.dtype}. GL_FLOAT and GL_UNSIGNED_INT read 4 bytes a number, not 8.")
    return _array(np.asarray(memoryview(data)).tobytes()[:size], np.uint8)


def glTexImage2D(*given: Any) -> None:
    *shape, layout, kind, data = given
    if data is None and shape[2] == WebGL2RenderingContext.DEPTH_COMPONENT24:
        kind = WebGL2RenderingContext.UNSIGNED_INT  # WebGL wants the two to agree, even with no data
    number = np.float32 if kind == WebGL2RenderingContext.FLOAT else np.uint8
    _call("texImage2D", *shape, layout, kind, None if data is None else _array(data, number))


def glReadPixels(left: int, bottom: int, width: int, height: int, layout: int, kind: int, into: Any) -> None:
    pixels = _array(into, np.uint8)
    _call("readPixels", left, bottom, width, height, layout, kind, pixels)
    pixels.assign_to(into.reshape(-1))


def glDrawBuffer(buffer: int) -> None:
    _call("drawBuffers", to_js([buffer]))


def glShaderSource(shader: int, source: str) -> None:
    _state.sources[shader] = source
    _call("shaderSource", shader, glsl.for_webgl(source))


def glCompileShader(shader: int) -> None:
    _call("compileShader", shader)
    if not glGetShaderiv(shader, WebGL2RenderingContext.COMPILE_STATUS):
        raise glsl.explained(_call("getShaderInfoLog", shader), _state.sources.get(shader, ""))


def glGetShaderiv(shader: int, question: int) -> int:
    return int(_call("getShaderParameter", shader, question))


def glGetProgramiv(program: int, question: int) -> int:
    return int(_call("getProgramParameter", program, question))


def glGetShaderInfoLog(shader: int) -> bytes:
    return _call("getShaderInfoLog", shader).encode()


def glGetProgramInfoLog(program: int) -> bytes:
    return _call("getProgramInfoLog", program).encode()


def glGetString(question: int) -> bytes:
    return _call("getParameter", question).encode()


def glGetIntegerv(question: int) -> Any:
    return _call("getParameter", question)


def glGetUniformLocation(program: int, name: str) -> int:
    if (program, name) not in _state.locations:
        found = _call("getUniformLocation", program, name)
        _state.locations[program, name] = _handle(found) if found else -1
    return _state.locations[program, name]


def _all_names() -> list[str]:
    """For `from OpenGL.GL import *`."""
    names = [name for name in globals() if re.match("gl[A-Z]|GL_", name)]
    names += ALWAYS_ON
    names += [f"gl{verb}{kind}s" for verb in ("Gen", "Delete") for kind in KINDS]
    for name in Object.keys(WebGL2RenderingContext.prototype):
        is_method = name[0].islower() and not name.startswith(("canvas", "drawingBuffer", "unpackColor"))
        if is_method or name.isupper():
            names.append(_full_name(name) if is_method else f"GL_{name}")
    return names


__all__ = _all_names()

"""Tells PyOpenGL where OpenGL's C functions are in the page. Import this before `OpenGL.GL`."""

import ctypes
import os
from types import SimpleNamespace
from typing import Any

import host
from OpenGL.plugins import PlatformPlugin

PlatformPlugin("page", f"{__name__}.platform")
os.environ["PYOPENGL_PLATFORM"] = "page"


def platform() -> Any:
    """PyOpenGL calls this while `OpenGL.platform` is being imported, so the class cannot be made earlier."""
    from OpenGL.platform.baseplatform import BasePlatform

    class PagePlatform(BasePlatform):
        DEFAULT_FUNCTION_TYPE = staticmethod(ctypes.CFUNCTYPE)
        GL = SimpleNamespace(glGetError=ctypes.CFUNCTYPE(ctypes.c_uint)(host.addressOf("glGetError")))

        def constructFunction(self, name: str, *arguments: Any, **named: Any) -> Any:
            """Every function is found by its address, as an extension's is on the desktop."""
            named |= {"extension": None, "force_extension": True}
            return super().constructFunction(name, *arguments, **named)

        def getExtensionProcedure(self, name: bytes) -> int:
            return host.addressOf(name.decode())

        def getGLUTFontPointer(self, _name: str) -> None:
            """So that GLUT can be imported. A call to it is then named as needing the desktop."""

        def GetCurrentContext(self) -> int:
            return 1

        CurrentContextIsValid = GetCurrentContext

    return PagePlatform()

"""Wrong on purpose. Each function makes those mistakes of functions.toml that are named in MADE."""

import numpy as np
from OpenGL import GL as gl

from solar.shaders import location

MADE = ()


def set_matrix(program, name, matrix, size=4):
    upload = gl.glUniformMatrix4fv if size == 4 else gl.glUniformMatrix3fv
    upload(location(program, name), 1, "transposed" not in MADE, np.ascontiguousarray(matrix, np.float32))

import ctypes
import math

import glfw
import numpy as np
from OpenGL.GL import *

VERT = """#version 330 core
layout(location = 0) in vec2 pos;
layout(location = 1) in vec3 colour;
uniform mat3 transform;
out vec3 tint;
void main() {
    tint = colour;
    gl_Position = vec4((transform * vec3(pos, 1.0)).xy, 0.0, 1.0);
}"""
FRAG = """#version 330 core
in vec3 tint;
out vec4 frag;
void main() { frag = vec4(tint, 1.0); }"""

glfw.init()
window = glfw.create_window(640, 480, "House", None, None)
glfw.make_context_current(window)

program = glCreateProgram()
for kind, source in ((GL_VERTEX_SHADER, VERT), (GL_FRAGMENT_SHADER, FRAG)):
    shader = glCreateShader(kind)
    glShaderSource(shader, source)
    glCompileShader(shader)
    glAttachShader(program, shader)
glLinkProgram(program)

vertices = np.array([
    -0.4, -0.5, 1, 0, 0,
    0.4, -0.5, 0, 1, 0,
    0.4, 0.2, 0, 0, 1,
    -0.4, 0.2, 1, 1, 0,
    0.0, 0.6, 1, 1, 1], dtype=np.float32)
indices = np.array([0, 1, 2, 2, 3, 0, 3, 2, 4], dtype=np.uint32)
vao = glGenVertexArrays(1)
glBindVertexArray(vao)
vbo, ebo = glGenBuffers(2)
glBindBuffer(GL_ARRAY_BUFFER, vbo)
glBufferData(GL_ARRAY_BUFFER, vertices.nbytes, vertices, GL_STATIC_DRAW)
glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, ebo)
glBufferData(GL_ELEMENT_ARRAY_BUFFER, indices.nbytes, indices, GL_STATIC_DRAW)
glVertexAttribPointer(0, 2, GL_FLOAT, GL_FALSE, 20, ctypes.c_void_p(0))
glEnableVertexAttribArray(0)
glVertexAttribPointer(1, 3, GL_FLOAT, GL_FALSE, 20, ctypes.c_void_p(8))
glEnableVertexAttribArray(1)
glBindVertexArray(0)

c, s = math.cos(0.3), math.sin(0.3)
matrix = np.array([[c, -s, 0.25], [s, c, 0.1], [0, 0, 1]], dtype=np.float32)
while not glfw.window_should_close(window):
    glClear(GL_COLOR_BUFFER_BIT)
    glUseProgram(program)
    glUniformMatrix3fv(glGetUniformLocation(program, "transform"), 1, GL_TRUE, matrix)
    glBindVertexArray(vao)
    glDrawElements(GL_TRIANGLES, len(indices), GL_UNSIGNED_INT, None)
    glfw.swap_buffers(window)
    glfw.poll_events()
glfw.terminate()

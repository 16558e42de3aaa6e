import ctypes

import glfw
import numpy as np
import OpenGL.GL as GL
from OpenGL.GL import shaders

VERTEX = """#version 330
layout(location = 0) in vec2 position;
layout(location = 1) in vec2 texcoord;
out vec2 uv;
void main() { uv = texcoord; gl_Position = vec4(position, 0.0, 1.0); }"""
FRAGMENT = """#version 330
in vec2 uv;
uniform sampler2D board;
uniform sampler2D stripes;
out vec4 result;
void main() { result = mix(texture(board, uv), texture(stripes, uv), 0.5); }"""

def upload(image):
    height, width = image.shape[:2]
    name = GL.glGenTextures(1)
    GL.glBindTexture(GL.GL_TEXTURE_2D, name)
    GL.glPixelStorei(GL.GL_UNPACK_ALIGNMENT, 1)
    GL.glTexImage2D(GL.GL_TEXTURE_2D, 0, GL.GL_RGB, width, height, 0, GL.GL_RGB, GL.GL_UNSIGNED_BYTE, image)
    GL.glTexParameteri(GL.GL_TEXTURE_2D, GL.GL_TEXTURE_MIN_FILTER, GL.GL_LINEAR)
    return name

glfw.init()
window = glfw.create_window(640, 480, "Textures", None, None)
glfw.make_context_current(window)
program = shaders.compileProgram(shaders.compileShader(VERTEX, GL.GL_VERTEX_SHADER),
                                 shaders.compileShader(FRAGMENT, GL.GL_FRAGMENT_SHADER))
y, x = np.mgrid[:64, :64]
checks = np.zeros((64, 64, 3), np.uint8)
checks[(x // 8 + y // 8) % 2 == 0] = (255, 220, 120)
bars = np.full((32, 45, 3), (20, 60, 255), np.uint8)
bars[:, np.arange(45) % 10 < 5] = (255, 30, 30)
first, second = upload(checks), upload(bars)

quad = np.array([[-.8, -.8, 0, 0], [.8, -.8, 1, 0], [-.8, .8, 0, 1], [.8, .8, 1, 1]], np.float32)
GL.glBindVertexArray(GL.glGenVertexArrays(1))
GL.glBindBuffer(GL.GL_ARRAY_BUFFER, GL.glGenBuffers(1))
GL.glBufferData(GL.GL_ARRAY_BUFFER, quad.nbytes, quad, GL.GL_STATIC_DRAW)
GL.glVertexAttribPointer(0, 2, GL.GL_FLOAT, False, 16, None)
GL.glVertexAttribPointer(1, 2, GL.GL_FLOAT, False, 16, ctypes.c_void_p(8))
GL.glEnableVertexAttribArray(0)
GL.glEnableVertexAttribArray(1)
GL.glUseProgram(program)
GL.glUniform1i(GL.glGetUniformLocation(program, "board"), 0)
GL.glUniform1i(GL.glGetUniformLocation(program, "stripes"), 1)
GL.glClearColor(0.1, 0.15, 0.15, 1.0)

while not glfw.window_should_close(window):
    GL.glClear(GL.GL_COLOR_BUFFER_BIT)
    GL.glActiveTexture(GL.GL_TEXTURE0)
    GL.glBindTexture(GL.GL_TEXTURE_2D, first)
    GL.glActiveTexture(GL.GL_TEXTURE1)
    GL.glBindTexture(GL.GL_TEXTURE_2D, second)
    GL.glDrawArrays(GL.GL_TRIANGLE_STRIP, 0, 4)
    glfw.swap_buffers(window)
    glfw.poll_events()
glfw.terminate()

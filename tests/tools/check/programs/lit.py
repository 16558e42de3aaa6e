import ctypes

import glfw
from OpenGL.GL import *
from OpenGL.GL.shaders import compileProgram, compileShader
from pyglm import glm

VS = """#version 330 core
layout(location = 0) in vec3 aPos;
layout(location = 1) in vec3 aNormal;
uniform mat4 model, view, projection;
out vec3 normal;
void main() {
    normal = mat3(model) * aNormal;
    gl_Position = projection * view * model * vec4(aPos, 1.0);
}"""
FS = """#version 330 core
in vec3 normal;
uniform vec3 lightDir, baseColor;
out vec4 color;
void main() {
    float diffuse = max(dot(normalize(normal), normalize(lightDir)), 0.0);
    color = vec4(baseColor * (0.15 + 0.85 * diffuse), 1.0);
}"""

def cube():
    x, y, z = glm.vec3(1, 0, 0), glm.vec3(0, 1, 0), glm.vec3(0, 0, 1)
    for n, u in ((x, y), (-x, y), (y, z), (-y, z), (z, x), (-z, x)):
        v = glm.cross(n, u)
        for a, b in ((-1, -1), (1, -1), (1, 1), (1, 1), (-1, 1), (-1, -1)):
            yield from (*(0.5 * (n + a * u + b * v)), *n)

def main():
    glfw.init()
    glfw.window_hint(glfw.CONTEXT_VERSION_MAJOR, 3)
    glfw.window_hint(glfw.CONTEXT_VERSION_MINOR, 3)
    glfw.window_hint(glfw.OPENGL_PROFILE, glfw.OPENGL_CORE_PROFILE)
    win = glfw.create_window(640, 480, "Cube", None, None)
    glfw.make_context_current(win)
    glBindVertexArray(glGenVertexArrays(1))
    prog = compileProgram(compileShader(VS, GL_VERTEX_SHADER), compileShader(FS, GL_FRAGMENT_SHADER))
    values = list(cube())
    data = (ctypes.c_float * len(values))(*values)
    glBindBuffer(GL_ARRAY_BUFFER, glGenBuffers(1))
    glBufferData(GL_ARRAY_BUFFER, ctypes.sizeof(data), data, GL_STATIC_DRAW)
    for i in range(2):
        glVertexAttribPointer(i, 3, GL_FLOAT, GL_FALSE, 24, ctypes.c_void_p(12 * i))
        glEnableVertexAttribArray(i)
    glEnable(GL_DEPTH_TEST)
    glEnable(GL_CULL_FACE)
    model = glm.rotate(glm.mat4(1), 0.15, glm.vec3(0, 1, 0))
    view = glm.lookAt(glm.vec3(2, 1.6, 2.4), glm.vec3(0), glm.vec3(0, 1, 0))
    projection = glm.perspective(glm.radians(40), 640 / 480, 0.1, 50)
    loc = lambda name: glGetUniformLocation(prog, name)
    while not glfw.window_should_close(win):
        glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT)
        glUseProgram(prog)
        glUniformMatrix4fv(loc("model"), 1, GL_FALSE, glm.value_ptr(model))
        glUniformMatrix4fv(loc("view"), 1, GL_FALSE, glm.value_ptr(view))
        glUniformMatrix4fv(loc("projection"), 1, GL_FALSE, glm.value_ptr(projection))
        glUniform3f(loc("lightDir"), 0.3, 1.0, 0.6)
        glUniform3f(loc("baseColor"), 1.0, 0.5, 0.2)
        glDrawArrays(GL_TRIANGLES, 0, 36)
        glfw.swap_buffers(win)
        glfw.poll_events()
    glfw.terminate()

if __name__ == "__main__":
    main()

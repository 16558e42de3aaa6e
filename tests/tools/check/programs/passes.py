import glfw
import numpy as np
from OpenGL.GL import *
from OpenGL.GL.shaders import compileProgram, compileShader
from pyglm import glm


def build(vs, fs):
    head = "#version 330 core\n"
    return compileProgram(compileShader(head + vs, GL_VERTEX_SHADER), compileShader(head + fs, GL_FRAGMENT_SHADER))

def mesh(points):
    points = np.array(points, np.float32)
    vao = glGenVertexArrays(1)
    glBindVertexArray(vao)
    glBindBuffer(GL_ARRAY_BUFFER, glGenBuffers(1))
    glBufferData(GL_ARRAY_BUFFER, points.nbytes, points, GL_STATIC_DRAW)
    glVertexAttribPointer(0, points.shape[1], GL_FLOAT, False, 0, None)
    glEnableVertexAttribArray(0)
    return vao

glfw.init()
window = glfw.create_window(640, 480, "Two passes", None, None)
glfw.make_context_current(window)
scene = build("""layout(location = 0) in vec3 p; uniform mat4 mvp; out float h;
void main() { h = p.y; gl_Position = mvp * vec4(p, 1.0); }""",
              """in float h; uniform vec3 paint; out vec4 o;
void main() { o = vec4(paint * (0.4 + 0.6 * h), 1.0); }""")
post = build("""layout(location = 0) in vec2 p; out vec2 uv;
void main() { uv = p * 0.5 + 0.5; gl_Position = vec4(p, 0.0, 1.0); }""",
             """in vec2 uv; uniform sampler2D image; out vec4 o;
void main() { o = vec4(texture(image, uv).rgb * (1.0 - 0.5 * length(uv - 0.5)), 1.0); }""")
base = [(-.6, 0, .6), (.6, 0, .6), (.6, 0, -.6), (-.6, 0, -.6)]
pyramid = mesh([p for i in range(4) for p in (base[i], base[(i + 1) % 4], (0, 1, 0))])
quad = mesh([(-1, -1), (1, -1), (-1, 1), (1, 1)])
objects = [((0, 0, 1), (1, .2, .2)), ((.6, 0, -.4), (.2, 1, .2)), ((-.8, 0, -1), (.3, .4, 1))]
camera = glm.perspective(glm.radians(45), 4 / 3, 0.1, 30) * glm.lookAt((0, 1.2, 4), (0, .4, 0), (0, 1, 0))

W, H = 400, 300
fbo = glGenFramebuffers(1)
glBindFramebuffer(GL_FRAMEBUFFER, fbo)
target = glGenTextures(1)
glBindTexture(GL_TEXTURE_2D, target)
glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, W, H, 0, GL_RGBA, GL_UNSIGNED_BYTE, None)
glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR)
glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, target, 0)
depth = glGenRenderbuffers(1)
glBindRenderbuffer(GL_RENDERBUFFER, depth)
glRenderbufferStorage(GL_RENDERBUFFER, GL_DEPTH24_STENCIL8, W, H)
glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_DEPTH_STENCIL_ATTACHMENT, GL_RENDERBUFFER, depth)
glClearColor(0.1, 0.1, 0.2, 1)

while not glfw.window_should_close(window):
    glBindFramebuffer(GL_FRAMEBUFFER, fbo)
    glViewport(0, 0, W, H)
    glEnable(GL_DEPTH_TEST)
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT)
    glUseProgram(scene)
    glBindVertexArray(pyramid)
    for place, paint in objects:
        mvp = camera * glm.translate(glm.vec3(place))
        glUniformMatrix4fv(glGetUniformLocation(scene, "mvp"), 1, False, glm.value_ptr(mvp))
        glUniform3f(glGetUniformLocation(scene, "paint"), *paint)
        glDrawArrays(GL_TRIANGLES, 0, 12)
    glBindFramebuffer(GL_FRAMEBUFFER, 0)
    glViewport(0, 0, *glfw.get_framebuffer_size(window))
    glDisable(GL_DEPTH_TEST)
    glClear(GL_COLOR_BUFFER_BIT)
    glUseProgram(post)
    glBindVertexArray(quad)
    glBindTexture(GL_TEXTURE_2D, target)
    glDrawArrays(GL_TRIANGLE_STRIP, 0, 4)
    glfw.swap_buffers(window)
    glfw.poll_events()
glfw.terminate()

"""Running a program in the page, and what the page says about it."""

import pytest

from docs.tools.course import STEPS
from solar.tools.exercises.catalogue import exercises
from tests.docs.site.reader import MIDDLE

DRAW = "gl.glDrawArrays(gl.GL_TRIANGLES, 0, 3)"
# What is typed over what, what the page then says, and a part of the line that it marks.
SLIPS = [
    (DRAW, "gl.glDrawArrays(gl.GL_TRIANGLES, 0, 3 3)", "SyntaxError", "3 3"),
    (DRAW, "gl.glDrawArrays(gl.GL_TRIANGLES, 0, three)", "NameError", "three)"),
    (DRAW, "gl.glDrawArrays(gl.GL_FLOAT, 0, 3)", "glDrawArrays gives GL_INVALID_ENUM", "(gl.GL_FLOAT"),
    (DRAW, "glfw.get_time() > 0.5 and gl.glDrawArrays(99, 0, 3)", "GL_INVALID_ENUM", "(99"),
    (DRAW, "gl.glPolygonMode(0, 0)", "WebGL has no glPolygonMode", "glPolygonMode"),
    (DRAW, "gl.glDrawArray(gl.GL_TRIANGLES, 0, 3)", "glDrawArrays", "glDrawArray("),
    (DRAW, "gl.glDrawArrays(gl.GL_TRIANGLES, 3)", "TypeError", "TRIANGLES, 3)"),
    (DRAW, f"gl.glUseProgram(0); {DRAW}", "No program is in use", DRAW),
    (DRAW, f"gl.glBindVertexArray(0); {DRAW}", "the core profile needs one", DRAW),
    (DRAW, "input('How large? ')", "no terminal", "How large"),
    ("import glfw", "import pygame", "needs the desktop", "import pygame"),
    (DRAW, "from OpenGL import GLUT; GLUT.glutSolidCube(1)", "WebGL has no glutSolidCube", "SolidCube"),
    ("import glfw", "", "NameError: name 'glfw' is not defined", "glfw.ERROR_REPORTING"),
    ("gl.glBindBuffer(", "# ", "No buffer is bound. Call glBindBuffer", "gl.glBufferData"),
    ("vec4(1.0, 0.6", "(1.0, 0.6", "cannot convert from", "(1.0, 0.6"),
    (DRAW, "from PIL import Image; Image.new('L', (1, 1)).blur", "has no Image.blur, so this", "blur"),
    ("0.6, 0.1", "0.6, blue", "'blue' : undeclared identifier", "blue"),
    ("vec4(position", "vec4(position * 2", "never turns an int into a float", "position * 2"),
    ("0.0, 1.0);", "0.0, 1.0)", "Is a ; missing at the end of this line?", "gl_Position"),
]
TUTORIAL = '''
import ctypes

import glm
from glfw.GLFW import *
from OpenGL.GL import *
from OpenGL.GL.shaders import compileProgram, compileShader

VERTEX = """
// A comment comes first.
#version 410 core
#extension GL_ARB_separate_shader_objects : enable
layout(location = 0) in vec2 corner;
uniform mat4 model;
void main() { gl_Position = model * vec4(corner, 0.0, 1.0); }
"""
FRAGMENT = """/* and here */
# version 330
out vec4 colour;
void main() { colour = vec4(0.0, 0.0, 1.0, 1.0); }
"""
glfwInit()
window = glfwCreateWindow(200, 100, "A tutorial", None, None)
glfwMakeContextCurrent(window)
glBindVertexArray(glGenVertexArrays(1))
program = compileProgram(compileShader(VERTEX, GL_VERTEX_SHADER), compileShader(FRAGMENT, GL_FRAGMENT_SHADER))
assert program > 0
corners = (GLfloat * 8)(9, 9, 0, -1, 1, -1, 0, 3)
glBindBuffer(GL_ARRAY_BUFFER, glGenBuffers(1))
glBufferData(GL_ARRAY_BUFFER, ctypes.sizeof(corners), corners, GL_STATIC_DRAW)
glVertexAttribPointer(0, 2, GL_FLOAT, GL_FALSE, 0, ctypes.c_void_p(8))
glEnableVertexAttribArray(0)
glUseProgram(program)
model = glm.translate(glm.vec3(-1, 0, 0))
glUniformMatrix4fv(glGetUniformLocation(program, "model"), 1, GL_FALSE, glm.value_ptr(model))
glDrawArrays(GL_TRIANGLES, 0, 3)
print(list(glReadPixels(10, 10, 1, 1, GL_RGB, GL_UNSIGNED_BYTE)))
glfwSwapBuffers(window)
'''


def test_each_kind_of_slip_is_explained_at_its_line(reader):
    playground = reader.start_step(2)
    playground.finish("Stop")
    for old, new, words, marked in SLIPS:
        playground.type_over(old, new)
        said = playground.finish()
        assert words in said, new
        assert marked in playground.marked_line(), said
        before, _, _ = playground.text().partition(playground.marked_line())
        assert said.startswith(f"02_triangle.py, line {before.count(chr(10)) + 1}: ")
        playground.press("Reset")


def test_tutorial_code_runs_unchanged_and_again(reader):
    playground = reader.start_step(2)
    playground.paste(TUTORIAL)
    for _ in range(3):  # PyGLM is fetched, is put in the snapshot, and comes from it
        assert playground.finish() == "The program has ended."
        assert playground.output().strip() == "[0, 0, 255]"
        assert playground.picture()[90, [10, 110]].tolist() == [[0, 0, 255], [0, 0, 0]]


@pytest.mark.parametrize(
    ("code", "printed"),
    [
        ("import pyrr; print(pyrr.vector.length(pyrr.Vector3([3, 4, 0])))", "5.0"),
        ("import trimesh; print(len(trimesh.creation.box().faces))", "12"),
        ("import pywavefront; print(pywavefront.Wavefront.__name__)", "Wavefront"),
    ],
)
def test_a_package_is_fetched_when_it_is_imported(reader, code, printed):
    playground = reader.start_step(2)
    assert [url for url in reader.requests if "package-" in url] == []
    playground.type_in(code)
    playground.finish()
    assert playground.output().strip() == printed


def test_each_run_starts_fresh(reader):
    playground = reader.start_step(2)
    playground.paste(
        "import math, os, random, numpy, solar.transforms\n"
        "print(math.pi, numpy.e, hasattr(solar.transforms, 'look_at'), os.listdir(), os.listdir('/tmp'))\n"
        "print(random.random(), numpy.random.random())\n"
        "math.pi = numpy.e = 3\n"
        "del solar.transforms.look_at\n"
        "open('left-behind.txt', 'w').write('!')\n"
        "open('/tmp/left-behind.txt', 'w').write('!')\n"
    )
    numbers = set()
    for _ in range(3):
        playground.finish()
        state, randoms = playground.output().strip().split("\n")
        assert state == "3.141592653589793 2.718281828459045 True ['02_triangle.py'] []"
        numbers.update(randoms.split())
    assert len(numbers) == 6


def test_all_that_is_printed_shows_before_a_loop_with_no_end_which_can_be_stopped(reader):
    playground = reader.start_step(2)
    for code in "print(1); print(2); print('three', end='')", "[print(n) for n in (*range(9999), 'three')]":
        playground.type_in(f"{code}\nwhile True: pass")
        playground.press("Run")
        playground.wait_for_output("three")
        playground.wait_until("place.textContent.includes('no picture yet')")
        assert "a loop with no end" in playground.finish("Stop")
    playground.press("Reset")
    playground.start()
    assert playground.output() == ""


def test_the_page_answers_while_a_loop_prints_without_end(reader):
    playground = reader.start_step(2)
    playground.type_in("while True: print('hi')")
    playground.press("Run")
    playground.wait_until("place.textContent.includes('no picture yet')")
    assert playground.finish("Stop").startswith("Stopped.")
    assert playground.output().count("hi") > 400


def test_the_question_about_a_late_picture_goes_when_it_comes(reader):
    playground = reader.start_step(2)
    playground.type_over("glfw.init()", "glfw.init(); import time; time.sleep(6)")
    playground.press("Run")
    playground.wait_until("place.textContent.includes('no picture yet')")
    playground.wait_for_frames(1)
    assert playground.status() == "Running 02_triangle.py: 2. A triangle"


def test_an_edit_to_the_core_is_noticed_only_where_it_is_used_and_can_be_undone(reader):
    playground = reader.start_step(2)
    playground.choose("solar/transforms.py")
    playground.place.locator(".cm-content").focus()
    playground.keys("Control+End")
    reader.page.keyboard.type("def look_at(*_, **__): return translate((0, 0, 1000))")
    playground.start()
    assert playground.notices() == ""

    playground = reader.start_step(4)  # it calls rotate, and not look_at
    assert playground.notices() == ""

    playground = reader.start_step(11)
    assert not playground.picture().any()
    assert "Your edits to solar/transforms.py are in use" in playground.notices()
    assert 0 <= playground.place.locator(".notices").bounding_box()["y"] < 400
    playground.start("Undo them")
    assert playground.notices() == ""
    assert playground.picture()[MIDDLE].max() > 200  # the Sun


def test_an_error_in_the_cores_shader_is_shown_in_its_file(reader):
    playground = reader.start_step(11)
    playground.choose("glsl/phong.frag")
    playground.type_over("void main() {", "void main() { oops;")
    playground.choose("11_classic.py")
    assert playground.finish().startswith("glsl/phong.frag, line ")
    assert "oops" in playground.marked_line()


def test_a_browser_that_cannot_run_it_is_told_so_and_keeps_the_listing(reader):
    reader.page.add_init_script("delete window.OffscreenCanvas")
    reader.open_chapter(2)
    playground = reader.step(STEPS[2])
    playground.press("Run")
    reader.wait_for_text("This browser cannot run the program")
    assert reader.page.locator(".over-listing + div pre").is_visible()


def test_without_jspi_frames_are_shown_and_check_works(reader):
    reader.page.add_init_script("delete WebAssembly.Suspending")
    playground = reader.start_step(11)
    assert playground.picture()[MIDDLE].max() > 200
    assert "no keys and no mouse. They need Chrome 137" in playground.place.inner_text()
    assert playground.finish("Stop") == "Stopped."

    exercise = exercises()["9.1"]
    reader.open_chapter(9)
    playground = reader.playground("exercise", exercise.name)
    assert "does not match yet" in playground.finish("Check")
    playground.paste(exercise.solution())
    assert "It matches the goal." in playground.finish("Check")

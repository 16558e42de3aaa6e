"""Runs a step in its real window with the clock stopped, and saves its picture.

python docs/tools/photograph.py STEP.py OUT.png TIME [CHARACTERS TO TYPE]
"""

import runpy
import sys

import glfw
import numpy as np
from OpenGL import GL as gl
from PIL import Image


def main(step, output, time, typed=""):
    create_window, callbacks = glfw.create_window, {}

    def hidden(*arguments):
        glfw.window_hint(glfw.VISIBLE, False)
        return create_window(*arguments)

    def poll_events():
        for character in typed:
            callbacks["key"](None, ord(character.upper()), 0, glfw.PRESS, 0)
            callbacks["character"](None, ord(character))

    def save(window):
        width, height = glfw.get_framebuffer_size(window)
        pixels = np.empty((height, width, 4), dtype=np.uint8)
        gl.glReadPixels(0, 0, width, height, gl.GL_RGBA, gl.GL_UNSIGNED_BYTE, pixels)
        Image.fromarray(pixels[::-1, :, :3]).save(output, compress_level=1)
        glfw.set_window_should_close(window, True)

    glfw.create_window, glfw.swap_buffers, glfw.poll_events = hidden, save, poll_events
    glfw.get_time = lambda: float(time)
    glfw.set_key_callback = lambda _, callback: callbacks.update(key=callback)
    glfw.set_char_callback = lambda _, callback: callbacks.update(character=callback)
    runpy.run_path(step, run_name="__main__")


if __name__ == "__main__":
    main(*sys.argv[1:])

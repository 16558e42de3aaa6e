"""The core's window on a virtual screen, with a real mouse."""

PROGRAM = """
from OpenGL import GL as gl
from solar.window import Window

with Window("solar: input", (300, 200)) as window, open("seen", "w", buffering=1) as seen:
    while window.is_open():
        user = window.poll()
        for x, y in user.clicks:
            print("click", round(x), round(y), file=seen)
        if "c" in user.keys:
            print("cursor", *map(round, user.cursor), file=seen)
        gl.glClearColor(1, 1, 1, 1)
        gl.glClear(gl.GL_COLOR_BUFFER_BIT)
        window.swap()
"""


def test_the_cursor_and_left_clicks_come_in_pixels_from_the_top_left(desktop, tmp_path):
    with desktop("-c", PROGRAM) as screen:
        screen.xdotool("mousemove", "--window", screen.window, 40, 30, "click", 1, "click", 3)
        screen.xdotool("mousemove", "--window", screen.window, 250, 180, "sleep", 0.2, "key", "c")
        screen.until(lambda: "cursor" in (tmp_path / "seen").read_text())
    assert (tmp_path / "seen").read_text().splitlines() == ["click 40 30", "cursor 250 180"]

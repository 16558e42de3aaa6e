"""The editor and the picture, by keyboard and mouse."""

import string

import pytest

from docs.tools.course import STEPS
from solar.tools.exercises.catalogue import edited
from tests.docs.site.reader import MIDDLE, Reader
from tests.helpers import share_changed

GREEN = ("1.0, 0.6, 0.1", "0.0, 1.0, 0.0")
PRINTABLE = "# " + string.digits + string.ascii_letters + string.punctuation


def test_nothing_heavy_loads_before_the_first_run(reader):
    reader.open_chapter(2)
    reader.page.wait_for_load_state("networkidle")
    assert reader.page.get_by_role("button", name="Run").first.is_visible()
    assert [url for url in reader.requests if "/run/" in url] == []


def test_every_printable_character_can_be_typed(reader):
    playground = reader.start_step(2)
    playground.finish("Stop")
    playground.type_in(f"{PRINTABLE}\nprin\n(")
    assert playground.text() == f"{PRINTABLE}\nprin\n("


def test_an_edit_is_drawn_survives_a_reload_downloads_and_can_be_reset(reader):
    playground = reader.start_step(2)
    playground.type_over(*GREEN)
    playground.start()
    assert tuple(playground.picture()[MIDDLE]) == (0, 255, 0)

    reader.page.reload()
    assert "Your edits are kept" in playground.status()
    playground.start()
    assert tuple(playground.picture()[MIDDLE]) == (0, 255, 0)
    reader.agrees = False
    playground.press("Reset")
    reader.agrees = True
    assert playground.download() == ("02_triangle.py", edited(STEPS[2], [GREEN]))

    playground.press("Reset")
    playground.start()
    assert tuple(playground.picture()[MIDDLE]) == pytest.approx((255, 153, 26), abs=1)


def test_each_file_has_its_own_undo(reader):
    playground = reader.start_step(2)
    playground.finish("Stop")
    playground.type_over("import glfw", "")
    playground.choose("solar/transforms.py")
    playground.type_over("def look_at", "")
    playground.choose("02_triangle.py")
    playground.place.locator(".cm-content").focus()
    playground.keys("Control+z")
    assert playground.text() == STEPS[2].read_text(encoding="utf-8")
    playground.choose("solar/transforms.py")
    assert "def look_at" not in playground.text()


def test_two_tabs_and_two_editors_do_not_undo_each_others_edits(reader):
    here = reader.start_step(2)
    here.finish("Stop")
    other_tab = Reader(reader.page.context, reader.address).start_step(2)
    other_tab.finish("Stop")
    here.type_in("first = 1")
    other_tab.wait_until("place.textContent.includes('first = 1')")

    exercise = reader.playground("exercise", "bow-tie")
    exercise.finish("Check")
    for playground in here, exercise:
        playground.choose("solar/transforms.py")
    here.type_in("second = 2")
    assert exercise.download() == ("transforms.py", "second = 2")


def test_a_new_version_of_the_site_keeps_a_readers_edits(reader, site):
    playground = reader.start_step(2)
    playground.type_over(*GREEN)
    playground.start()
    newer = (site / "_static/run/course.json").read_text(encoding="utf-8").replace("Step 2", "Step two")
    reader.page.route("**/course.json", lambda route: route.fulfill(body=newer))
    reader.page.reload()
    playground.start()
    assert playground.text() == edited(STEPS[2], [GREEN])
    playground.press("Reset")
    assert "Step two" in playground.text()


def test_a_wrapped_line_keeps_its_indentation_and_glsl_is_highlighted(reader):
    playground = reader.start_step(2)
    assert "void" in playground.place.locator(".tok-typeName").all_inner_texts()

    playground.type_in("        x = " + "1 + " * 40)
    rows_starts = """line => {
        const range = new Range();
        range.selectNodeContents(line);
        const boxes = [...range.getClientRects()];
        const tops = [...new Set(boxes.map(box => box.top))];
        return tops.map(top => Math.min(...boxes.filter(box => box.top === top).map(box => box.left)));
    }"""
    first, *others = playground.place.locator(".cm-line").evaluate(rows_starts)
    assert others and min(others) > first + 8 * 6  # eight spaces, each over 6 pixels wide


def test_after_run_the_picture_has_the_keys_and_there_is_a_way_out(reader):
    playground = reader.start_step(2)
    scrolled = reader.page.evaluate("scrollY")
    playground.keys("ArrowDown", "Space", "Tab", "/")
    playground.wait_for_frames(10)
    assert reader.page.evaluate("[scrollY, document.activeElement.tagName]") == [scrolled, "CANVAS"]
    assert "Shift+Tab goes back to the editor" in playground.place.inner_text()

    playground.keys("Shift+Tab")
    assert reader.page.evaluate("document.activeElement.matches('.cm-content')")
    assert "press Esc and then Tab" in playground.place.inner_text()
    playground.keys("Escape", "Tab")
    assert not reader.page.evaluate("document.activeElement.matches('.cm-content')")
    assert playground.text() == STEPS[2].read_text(encoding="utf-8")


def test_the_picture_can_fill_the_screen(reader):
    playground = reader.start_step(2)
    playground.press("Full screen")
    playground.wait_until("place.querySelector('canvas').clientHeight === innerHeight")
    playground.press("Leave full screen")
    playground.wait_until("place.querySelector('canvas').clientHeight < innerHeight / 2")


def test_keys_the_mouse_and_a_finger_move_the_camera(new_reader):
    reader = new_reader(has_touch=True)
    page = reader.page
    playground = reader.start_step(11)
    playground.type_over("glfw.get_time()", "0")  # so that nothing else moves
    playground.start()
    playground.canvas.click()
    box = playground.canvas.bounding_box()
    x = box["x"] + 100
    y = box["y"] + 100

    def walk():
        page.keyboard.down("w")
        playground.wait_for_frames(6)
        page.keyboard.up("w")

    def drag():
        page.mouse.move(x, y)
        page.mouse.down()
        page.mouse.move(x + 90, y + 30, steps=3)
        page.mouse.up()

    def swipe():
        touches = page.context.new_cdp_session(page)
        for kind, places in ("Start", [x]), ("Move", [x + 40]), ("Move", [x + 90]), ("End", []):
            points = [{"x": place, "y": y} for place in places]
            touches.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": points})

    def change_from(action):
        playground.wait_for_frames(3)
        before = playground.picture()
        action()
        playground.wait_for_frames(3)
        return share_changed(before, playground.picture())

    assert change_from(lambda: None) == 0
    for action in walk, drag, swipe:
        assert change_from(action) > 0.002, action.__name__
    page.keyboard.press("Escape")
    playground.wait_until("!place.matches('.running')")

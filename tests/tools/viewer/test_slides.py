"""What a step can show, and the shipped lessons."""

import itertools
import math
import re
import shutil
import subprocess
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from solar import GLSL
from solar.files.documents import shipped_names
from solar.files.scenes import load_scene
from solar.tools.viewer.explain.side_view import drawn_angles
from solar.tools.viewer.input.actions import show_step
from solar.tools.viewer.lessons.lesson import LESSONS, load_lesson
from solar.tools.viewer.lessons.slides import as_exported
from solar.tools.viewer.screen.slide_layout import shown_code
from solar.tools.viewer.screen.status import status
from solar.tools.viewer.text.buttons import EditFactors, PressKey
from solar.tools.viewer.text.code import wrapped
from solar.tools.viewer.text.panel import MONO
from solar.tools.viewer.text.pictures import picture
from tests.helpers import ONE_FRAME, assert_ran, share_changed, solar
from tests.viewers import MouseUser, User, lesson_of


@pytest.fixture(autouse=True)
def in_an_empty_folder(painter, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def top_line(user):
    return " ".join(" ".join(line[0][0].words.split()) for line in status(user.last_good) if line)


@pytest.mark.parametrize("size", [(640, 360), (512, 384)], ids=["16:9", "4:3"])
@pytest.mark.parametrize("name", shipped_names(LESSONS))
def test_every_shipped_step_has_a_slide_of_its_own_on_which_nothing_overlaps(painter, name, size):
    steps = load_lesson(name).steps
    pictures = set()
    for step in steps:
        pictures.add(painter.picture(as_exported(step), size, 1).tobytes())
        cards = painter.page.cards
        assert not any(a.overlaps(b) for a, b in itertools.combinations(cards, 2)), step.slide.title
        for card in cards:
            assert 0 <= card.left <= size[0] - card.image.width
            assert 0 <= card.bottom <= size[1] - card.image.height
    assert len(pictures) == len(steps)


@pytest.mark.parametrize("name", shipped_names(LESSONS))
def test_a_shipped_slide_names_no_key_and_its_code_is_the_lines_that_it_means(name):
    for slide in (step.slide for step in load_lesson(name).steps):
        words = " ".join([slide.caption, slide.answer, *slide.points])
        assert not re.search(r"(?i)\bpress\b|click|drag", words)
        if slide.code and slide.code.lines:
            shown = slide.code.excerpt().splitlines()
            assert slide.code.lines[0] in shown[0] and slide.code.lines[1] in shown[-1], slide.title


@pytest.mark.parametrize(
    "key",
    [
        'title = "A title"',
        'points = ["One", "Two"]',
        "formula = 'N \\cdot L'",
        'code = "glsl/phong.frag:diffuse_term"',
        'picture = "nlvr"',
        'program = "12_lights"',
    ],
)
@pytest.mark.parametrize("scene", ["ball", ""])
def test_each_key_shows_beside_a_scene_or_alone_and_notes_never_do(painter, key, scene):
    texts = "", key, f'{key}\nnotes = "Ask them first."'
    steps = lesson_of("".join(f'[[step]]\nscene = "{scene}"\n{text}\n' for text in texts)).steps
    bare, shown, with_notes = (painter.picture(as_exported(step), (640, 360), 1) for step in steps)
    assert share_changed(bare, shown) > 0.0005
    assert np.array_equal(shown, with_notes)
    assert (len(np.unique(bare.reshape(-1, 3), axis=0)) == 1) == (scene == "")


@pytest.mark.parametrize("font", ["", "serif", "monospace", "No Such Font"])
def test_the_text_of_a_lecturers_own_svg_shows_whatever_font_it_names(font):
    family = f'font-family="{font}"' if font else ""
    text = f'<text x="5" y="30" font-size="30" {family}>Label</text>'
    Path("a.svg").write_text(f'<svg xmlns="http://www.w3.org/2000/svg" width="100" height="40">{text}</svg>')
    assert (np.asarray(picture(Path("a.svg").resolve(), (200, 80), "dark")) < 50).mean() > 0.03


def test_code_is_the_real_source_without_its_docstring():
    Path("mine.py").write_text('def area(r):\n    """Of a disc."""\n    return 3 * r * r\n\n\nx = 1\n')
    names = "mine.py:area", "docs/steps/14_shadow_map.py:place_in_map"
    own, in_a_step = lesson_of("".join(f'[[step]]\ncode = "{name}"\n' for name in names)).steps
    assert own.slide.code.excerpt() == "def area(r):\n    return 3 * r * r"
    assert in_a_step.slide.code.excerpt().startswith("vec3 place_in_map(vec4 clip) {")


@pytest.mark.parametrize(
    ("lines", "shown", "missing"),
    [
        ('["b =", "c ="]', "bc", None),
        ('["b =", "b ="]', "b", None),
        ('["typo", "b ="]', "ab", "typo"),
        ('["c =", "a ="]', "cd", "a ="),
    ],
)
def test_lines_choose_part_of_the_code_and_a_piece_that_is_not_there_is_named(capsys, lines, shown, missing):
    Path("mine.py").write_text("a = 1\nb = 1\nc = 1\nd = 1\n")
    (step,) = lesson_of(f'[[step]]\ncode = "mine.py"\nlines = {lines}').steps
    assert step.slide.code.excerpt().split("\n") == [f"{name} = 1" for name in shown]
    said = capsys.readouterr().err
    assert f"step 1: `lines` names {missing!r}" in said if missing else not said


def test_wrapping_code_loses_nothing_and_a_comment_stays_a_comment():
    line = "    total = first + second + third  # which is the sum of them all, in turn"
    assert wrapped(line, 28).split("\n") == [
        "    # which is the sum of",
        "    # them all, in turn",
        "    total = first + second",
        "        + third",
    ]


def test_the_code_on_a_slide_follows_a_shader_that_is_being_edited():
    shutil.copytree(GLSL, "mine")
    user = MouseUser(
        lesson=lesson_of('[[step]]\ncode = "glsl/phong.frag:diffuse_term"\nset.view.shaders = "mine"')
    )
    shader = Path("mine/phong.frag")
    shader.write_text(shader.read_text().replace("max(dot(N, L), 0.0);", "abs(dot(N, L));"))
    user.turn()
    assert "abs(dot(N, L))" in shown_code(user.last_good).excerpt()


def test_letters_that_the_font_lacks_are_named_and_a_lessons_own_font_is_used(painter, capsys):
    lesson_of('[[step]]\n[[step]]\ntitle = "Light: 光照"')
    assert "step 2: the font has no 光照" in capsys.readouterr().err

    Path("mine.py").write_text("light = 1  # 光", encoding="utf-8")
    lesson_of('[[step]]\ncode = "mine.py"')
    assert "has no 光" in capsys.readouterr().err

    text = '[[step]]\nscene = ""\ncaption = "\\u2336"'  # of the two shipped fonts, only the second has this
    (boxed,) = lesson_of(text).steps
    assert "the font has no" in capsys.readouterr().err
    shutil.copyfile(MONO, "own.ttf")
    (drawn,) = lesson_of(f'font = "own.ttf"\n{text}').steps
    assert capsys.readouterr().err == ""
    assert share_changed(*(painter.picture(as_exported(step), (640, 360), 1) for step in (boxed, drawn))) > 0


@pytest.mark.parametrize("size", [(1, 1), (30, 900), (900, 30)], ids=str)
def test_a_slide_can_be_drawn_in_a_window_of_any_shape(size):
    user = User(lesson=load_lesson("lighting"))
    for _ in range(20):
        assert user.turn("PageDown", size=size).shape == (size[1], size[0], 3)
        assert not user.session.draw_error


def test_there_is_no_clock_and_no_internal_name_until_they_are_asked_for():
    user = MouseUser(load_scene("planets"))
    assert top_line(user) == ""
    user.turn("5 5 5 5 5 ] x")
    assert top_line(user) == "depth test off · [ ] lamp 10°"
    user.turn("@")
    assert top_line(user).startswith("t = 0.0 s") and "light.position = [" in top_line(user)


def test_triangles_are_counted():
    """A sphere has segments * (segments - 2), and a cube 12."""
    user = MouseUser(load_scene("classic", ["view.detail=8", "Mars.mesh=cube"]))
    user.turn("J")
    assert top_line(user).startswith("156 triangles in 4 bodies")


def test_from_the_stepper_the_sandbox_opens_on_its_factors_and_closes_again():
    lesson = load_lesson("transforms")
    user = MouseUser(lesson=lesson)
    index = max(index for index, step in enumerate(lesson.steps) if step.settings.get("view.step") == 4)
    show_step(user.session, index)
    user.turn("X")
    move, tilt, spin, size = user.session.scene.view.factors
    assert (move.translate, tilt.rotate, spin.rotate, size.scale) == ((3.6, 0, 0), 23.4, 30, (0.75,) * 3)
    user.tap(EditFactors("lower", 0))
    centre = user.painter.panes[0].pane.frame.placements[0].world_from_model[:3, 3]
    tilt = math.radians(23.4)
    assert centre == pytest.approx((3.6 * math.cos(tilt), 3.6 * math.sin(tilt), 0))
    user.turn("X")
    assert user.session.scene.settings == lesson.steps[index].settings


def test_a_mirror_can_be_left_inside_out():
    """The winding shows as blue for the front, and orange for the back."""
    settings = ["view.factors=[{scale=[-1,1,1]}]", "view.show=winding", "view.culling=false"]
    user = MouseUser(load_scene("ball", settings))
    red, _, blue = user.turn()[300, 400].tolist()
    assert blue > red
    red, _, blue = user.turn("|")[300, 400].tolist()
    assert red > blue


def test_the_sandbox_does_not_give_away_a_steps_answer():
    step = '[[step]]\nscene = "sandbox"\nanswer = "Winding."\nset.view.factors = [{ scale = [-1, 1, 1] }]'
    user = MouseUser(lesson=lesson_of(step))
    assert PressKey("|") not in user.buttons()
    user.turn("PageDown")
    assert PressKey("|") in user.buttons()


def test_on_a_step_with_no_scene_the_sandbox_says_why_it_does_not_open():
    user = MouseUser(lesson=lesson_of('[[step]]\npicture = "rotation"'))
    user.turn("X")
    assert "shows no scene" in user.session.notice
    assert not user.session.scene.view.sandbox


def test_a_lesson_does_not_announce_its_scenes_own_note():
    assert load_scene("eclipse").file.note
    assert MouseUser(lesson=lesson_of('[[step]]\nscene = "eclipse"')).session.notice == ""


@pytest.mark.parametrize(
    ("key", "moves"),
    [
        ("", True),
        ('scene = ""', False),
        ('picture = "rotation"', False),
        ('set.view.magnifier = "floor"', False),
    ],
)
def test_the_screen_changes_with_the_time_only_if_it_shows_the_scene(key, moves):
    user = MouseUser(lesson=lesson_of(f"[[step]]\n{key}"))
    before = user.screen()
    user.turn(seconds=1)
    assert user.session.time == 1
    assert (user.screen() != before) == moves


def test_the_key_beside_a_steps_slider_picks_that_slider_first():
    user = MouseUser(lesson=lesson_of('[[step]]\nscene = "ball"\ncontrols = ["lamp"]'))
    picked = []
    for _ in range(3):
        user.turn("5")
        picked.append(user.session.dial)
    assert picked == ["lamp", "lamp_height", "shininess"]


@pytest.mark.parametrize(("shape", "is_below"), [((600, 200), True), ((200, 600), False)])
def test_a_picture_goes_below_the_points_if_it_is_larger_there(painter, shape, is_below):
    Image.new("RGB", shape, "red").save("a.png")
    (step,) = lesson_of('[[step]]\npoints = ["One"]\npicture = "a.png"').steps
    painter.picture(as_exported(step), (800, 600), 1)
    words, image = painter.page.cards
    assert (image.bottom + image.image.height <= words.bottom) == is_below


def test_no_shipped_step_needs_a_blackboard():
    for name in shipped_names(LESSONS):
        assert not [step.slide.title for step in load_lesson(name).steps if "the board" in step.notes]


def test_the_probes_sum_is_that_of_its_terms():
    """Head on, N·L and R·V are 1, so the red is 0.2 × 0.5 + 0.5 + 0.25."""
    settings = "camera.eye=[0,0,5]", "light.position=[0,0,5]", "light.ambient=0.2"
    settings += "Ball.material.diffuse=0.5", "Ball.material.specular=0.25"
    options = [f"--set={setting}" for setting in settings]
    text = assert_ran(solar("probe", "ball", "--size=101x101", "--pixel=50,50", *options))
    assert re.search(r"(?m)^sum +0\.850 +0\.850 +0\.850 +× 255\nnumpy +217 ", text)


def test_the_side_view_keeps_both_angles_when_v_is_out_of_the_plane():
    """R·V is 0.64, though R and V are equally far from N."""
    N, L, R, V = np.array([(0, 1, 0), (-0.6, 0.8, 0), (0.6, 0.8, 0), (0, 0.8, 0.6)])
    angles = drawn_angles(N, L, V, R, "R")
    assert math.cos(angles["R"] - angles["V"]) == pytest.approx(0.64)
    assert math.cos(angles["N"] - angles["L"]) == pytest.approx(0.8)


def test_a_steps_button_opens_its_program(display, monkeypatch):
    monkeypatch.setenv("DISPLAY", display["DISPLAY"])
    user = MouseUser(lesson=lesson_of('[[step]]\nprogram = "docs/steps/02_triangle.py"'))
    user.tap(PressKey("!"))
    try:
        find = ["xdotool", "search", "--sync", "--onlyvisible", "--name", "^2. A triangle"]
        subprocess.run(find, check=True, timeout=60)
    finally:
        user.session.end_program()
    assert not user.session.is_running_program


def test_notes_are_printed_in_the_terminal(display):
    lesson_of('[[step]]\ntitle = "Light"\nnotes = "Ask them first."')
    result = solar("lesson", "lesson.toml", before=ONE_FRAME, cwd=Path.cwd(), env=display)
    assert "1. Light\nAsk them first." in assert_ran(result)

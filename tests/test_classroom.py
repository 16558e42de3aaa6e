"""Keys, clicks, lessons, bookmarks and live editing, with a real context and no window."""

import random
import shutil
from dataclasses import fields, replace
from pathlib import Path

import numpy as np
import pytest
from OpenGL import GL as gl

from solar import GLSL
from solar.camera import Motion
from solar.files.errors import BadInput
from solar.files.scenes import SCENES, load_scene
from solar.tools.rendering.in_numpy import fragment_at
from solar.tools.rendering.planning.labels import pixel_at
from solar.tools.viewer.explain.probe import run_probe
from solar.tools.viewer.input.events import Click
from solar.tools.viewer.input.keys import BINDINGS
from solar.tools.viewer.lessons.lesson import load_lesson
from solar.tools.viewer.screen.screen import screen_of
from tests.helpers import pixels, share_changed
from tests.rooms import SIZE, Room


@pytest.fixture(autouse=True)
def in_an_empty_folder(painter, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize(
    ("keys", "settings"),
    [
        (
            "m n c x T o",
            "view.wireframe=true view.detail=16 view.normals=true view.culling=false "
            "view.depth_test=false view.textures=false view.orbits=false",
        ),
        (
            "g g 1 3 3 v F",
            "view.shading=flat view.terms=[diffuse,specular] view.show=normals view.filter=nearest",
        ),
        (
            "Tab Tab Tab t l y p",
            "view.select=Moon view.tree=true view.axes=true view.labels=true "
            "view.theme=light camera.projection=orthographic",
        ),
        ("[ [ 7 ] u", "view.detail=32 camera.fov=30 view.frustum=true"),
        (
            "5 ] ] 5 5 [ 6 ] ] ] ]",
            "Earth.material.shininess=16 Earth.material.diffuse=0.46 Earth.scale=[1,2,1]",
        ),
        ("k k k k j", "view.stepper=true view.step=2"),
        ("U G N L B", "view.shadows=true view.glow=true view.stars=true view.srgb=true view.belt=true"),
    ],
)
def test_keys_and_set_give_the_same_picture(painter, keys, settings):
    room = Room(load_scene("classic"))
    room.turn(keys)
    by_keys, by_set = room.session.scene, load_scene("classic", settings.split())
    assert by_keys.view == by_set.view
    assert (
        share_changed(*(painter.picture(screen_of(scene, 0), SIZE, 1) for scene in (by_keys, by_set))) < 1e-4
    )


def test_the_clock():
    room = Room(load_scene("minimal"))
    for keys, time in ("", 1), ("> >", 5), ("b <", 3), ("Space", 3), (". . ,", 3.05), ("0", 0), ("Space", 1):
        room.turn(keys, seconds=1)
        assert room.session.time == pytest.approx(time)


def test_near_and_far_dials_cannot_cross():
    room = Room(load_scene("classic"))
    room.turn("8" + " ]" * 80 + " 9" + " [" * 80)
    camera = room.session.scene.file.camera
    assert 20 < camera.near < camera.far < 1.02 * camera.near


def test_a_click_selects_the_nearest_body_and_a_right_click_probes():
    room = Room(
        load_scene("minimal", ["camera.eye=[0,0,12]", "camera.target=[0,0,0]", "Earth.orbit.phase=270"])
    )
    for x, name in (200, "Earth"), (242, "Sun"), (20, ""):
        room.turn(clicks=[Click(x, 150)])
        assert room.session.scene.view.select == name
    room.turn(clicks=[Click(10.5, 299.5, secondary=True)])
    scene = room.session.scene
    assert pixel_at(scene.view.probe, room.painter.panes[0].pane, scene) == (10, 0) and scene.view.paused


def test_a_click_goes_through_the_hole_of_a_torus():
    room = Room(
        load_scene("shapes", ["camera.eye=[2.7,9,1.01]", "camera.target=[2.7,0,1]", "Torus.spin.tilt=0"])
    )
    for x, name in (250, "Torus"), (200, "Plane"):
        room.turn(clicks=[Click(x, 150)])
        assert room.session.scene.view.select == name


def test_steering_leaves_no_stale_camera():
    room = Room(load_scene("ball", ["camera.eye=[0,0,5]"]))
    room.turn(motion=Motion(orbit_right=np.pi / 2))
    scene = room.session.scene
    assert (
        scene.camera.eye == scene.file.camera.eye == scene.settings["camera.eye"] == pytest.approx((5, 0, 0))
    )


def test_flying_glides_to_the_body_and_back():
    room = Room(load_scene("classic", ["view.paused=true", "view.overlay=false"]))
    start = room.turn()
    assert share_changed(room.turn("f"), start) < 1e-4
    halfway, there = room.turn(seconds=0.45), room.turn(seconds=1)
    assert min(share_changed(halfway, start), share_changed(halfway, there)) > 0.05
    assert there[110:190, 160:240].any(axis=2).all()
    assert np.array_equal(room.turn("f", seconds=1), start)


def test_a_lesson_turns_both_ways_and_keeps_only_the_lecturers_preferences():
    room = Room(lesson=load_lesson("pipeline"))
    room.turn("PageUp y g PageDown PageDown PageUp")
    view = room.session.scene.view
    assert (room.session.index, view.detail, view.theme, view.shading) == (1, 8, "light", "flat")
    room.turn("PageDown " * 30)
    assert room.session.index == 14


def test_a_bookmark_replays_the_picture_and_earlier_ones_are_kept(painter):
    Path("scenes").mkdir()
    shutil.copy(SCENES / "classic.toml", "scenes/my scene.toml")
    shutil.copy(SCENES.parent / "maps" / "venus.jpg", "own map.jpg")
    room, views = (
        Room(load_scene("scenes/my scene.toml", ["Mars.texture=own map.jpg", "Moon.name='Terre \"é\"'"])),
        [],
    )
    for keys in "g Tab", "Tab Tab f 7 ]":
        room.turn(keys, seconds=1.234, motion=Motion(orbit_right=0.3, forward=0.1))
        views.append(screen_of(room.session.scene, room.session.time))
        room.turn("M")
    steps = load_lesson("bookmarks.toml").steps
    for step, view in zip(steps, views, strict=True):
        assert np.array_equal(
            painter.picture(screen_of(step.scene(), step.time), SIZE), painter.picture(view, SIZE)
        )


@pytest.mark.parametrize("text", ["my notes", "[camera]\nfov = 3"])
def test_a_bookmark_leaves_a_file_that_is_no_lesson_alone(text):
    Path("bookmarks.toml").write_text(text)
    room = Room(load_scene("minimal"))
    room.turn("M")
    assert Path("bookmarks.toml").read_text() == text
    assert "bookmarks.toml" in room.session.notice


def test_a_screenshot_takes_the_next_free_name():
    Path("solar-001.png").write_text("mine")
    Room(load_scene("minimal")).turn("y F12")
    assert Path("solar-001.png").read_text() == "mine"
    assert pixels("solar-002.png")[150, 5].tolist() == [255, 255, 255]


def save_by_replacing(path, old, new):
    Path("swap").write_text(Path(path).read_text().replace(old, new))
    Path("swap").replace(path)


def test_saving_a_scene_updates_it_and_a_typo_keeps_the_last_good_one():
    shutil.copy(SCENES / "ball.toml", "mine.toml")
    room = Room(load_scene("mine.toml", ["Ball.emissive=true", "view.select=Ball", "view.switches=false"]))
    save_by_replacing("mine.toml", "[0.2, 0.42, 0.7]", "[0, 1, 0]")
    assert room.turn()[120, 200].tolist() == [0, 255, 0]
    save_by_replacing("mine.toml", "fov", "fvo")
    assert room.turn()[120, 200].tolist() == [0, 255, 0]
    assert "mine.toml, line 5" in room.session.error
    Path("mine.toml").rename("gone")
    room.turn()
    Path("gone").rename("mine.toml")
    save_by_replacing("mine.toml", "fvo", "fov")
    save_by_replacing("mine.toml", '"Ball"', '"Renamed"')
    room.turn()
    assert (room.session.error, room.session.scene.bodies[0].name) == ("", "Renamed")


def test_an_edit_to_the_camera_wins_over_where_the_mouse_left_it():
    shutil.copy(SCENES / "ball.toml", "mine.toml")
    room = Room(load_scene("mine.toml"))
    room.turn(motion=Motion(orbit_right=1))
    save_by_replacing("mine.toml", "[0, 1.2, 5.2]", "[0, 0, 9]")
    room.turn()
    assert room.session.scene.camera.eye == (0, 0, 9)


def test_a_broken_map_keeps_the_last_good_picture():
    shutil.copy(SCENES / "ball.toml", "mine.toml")
    Path("bad.png").write_text("no picture")
    room = Room(load_scene("mine.toml"))
    before = room.turn()
    save_by_replacing("mine.toml", "spin =", 'texture = "bad.png"\nspin =')
    assert np.array_equal(room.turn()[60:180], before[60:180])
    assert "bad.png" in room.session.refusal


@pytest.mark.parametrize("shading", ["phong", "gouraud"])
def test_saving_a_shader_updates_it_and_a_typo_shows_its_line(shading):
    shutil.copytree(GLSL, "glsl")
    room = Room(load_scene("ball", ["view.shaders=glsl", f"view.shading={shading}", "view.terms=[ambient]"]))
    save_by_replacing("glsl/phong.frag", "T * light.ambient * material.ambient", "T * vec3(1, 0, 1)")
    assert room.turn()[120, 200].tolist() == [255, 0, 255]
    save_by_replacing("glsl/phong.frag", "vec3(1, 0, 1)", "vec3(1, 0, one)")
    assert room.turn()[120, 200].tolist() == [255, 0, 255]
    assert "phong.frag, line 36" in room.session.error


def test_a_lesson_goes_on_while_a_shader_has_a_typo():
    shutil.copytree(GLSL, "glsl")
    room = Room(lesson=load_lesson("pipeline", {"view.shaders": "glsl"}))
    save_by_replacing("glsl/phong.frag", "reflect(-L, N);", "reflect(-L, N)")
    room.turn("PageDown PageDown PageDown")
    assert room.last_good.scene.view.normals and "line 48" in room.session.error


def test_a_view_that_needs_a_renamed_function_says_so():
    shutil.copytree(GLSL, "glsl")
    save_by_replacing("glsl/phong.frag", "shade(", "lit(")
    room = Room(load_scene("ball", ["view.shaders=glsl"]))
    room.turn("g g")
    assert room.session.scene.view.shading == "phong" and "Keep the names" in room.session.refusal


@pytest.mark.parametrize("wide", ["false", "true"])
def test_a_probed_spot_is_the_one_clicked_whatever_the_window_and_the_panels_do(wide):
    room = Room(load_scene("ball", [f"view.wide={wide}", "view.paused=true"]))
    room.session.panel = "Meshes"  # which the click closes
    room.turn()
    points = [fragment_at(room.painter.panes[0].pane, 170, 170).uv[-1]]
    room.turn(clicks=[Click(170.5, 170.5, secondary=True)])
    for keys, size in ("", SIZE), ("", (1280, 560)), ("O", SIZE):
        room.turn(keys, size=size)
        scene, pane = room.session.scene, room.painter.panes[0].pane
        points.append(run_probe(room.painter.gpu, pane, pixel_at(scene.view.probe, pane, scene)).hit.uv[-1])
    assert np.ptp(points, axis=0).max() < 0.006


def test_a_stored_share_beside_the_tree_is_of_the_picture_there():
    room = Room(load_scene("ball", ["view.tree=true"]))
    room.turn(size=(1000, 450))  # 640 are left, and a 16:9 picture of that height is 800 wide
    assert pixel_at((0.551, 0.401), room.painter.panes[0].pane, room.session.scene) == (360, 180)


def test_a_mistake_takes_the_theme_and_refuses_switches_that_the_core_lacks():
    room = Room(lesson=load_lesson("mistakes"))
    assert room.turn("y m")[100, 5].tolist() == [255, 255, 255]
    assert not room.session.scene.view.wireframe and "plain core" in room.session.notice


def test_a_mistake_whose_line_was_edited_away_does_not_end_the_lecture(monkeypatch):
    shutil.copytree(GLSL, "glsl")
    save_by_replacing(
        "glsl/phong.frag", "vec3 N = normalize(normal_view);", "vec3 N = normalize( normal_view );"
    )
    monkeypatch.setattr("solar.tools.mistakes.sources.GLSL", Path("glsl"))
    room = Room(lesson=load_lesson("mistakes"))
    room.turn("PageDown PageDown")
    assert "phong.frag has been edited" in room.session.refusal
    room.turn("PageDown PageDown")
    assert (room.session.refusal, room.last_good.scene.view.mistake) == ("", "night-highlight")


def test_a_bookmark_names_a_lessons_shaders_by_a_path_that_can_move():
    shutil.copytree(GLSL, "glsl")
    Room(lesson=load_lesson("lighting", {"view.shaders": "glsl"})).turn("M")
    assert '"view.shaders" = "glsl"' in Path("bookmarks.toml").read_text()


def test_saving_a_lesson_shows_the_new_step():
    Path("mine.toml").write_text('[[step]]\ncaption = "old"')
    room = Room(lesson=load_lesson("mine.toml"))
    save_by_replacing("mine.toml", "old", "new")
    room.turn()
    assert room.last_good.caption == "new"


@pytest.mark.parametrize(
    ("text", "says"),
    [
        ("", '"step" is missing'),
        ("[[step]]\n[[step]]\ncaptoin = 'x'", 'line 3: step 2.captoin: .*Did you mean "caption"'),
        ("[[step]]\nscene = 'clasic'", 'line 2: .*Did you mean "classic"'),
        ("[[step]]\ntime = nan", "line 2: .*seconds"),
        ("[[step]]\n[step.set]\nview.orbits = true\nview.detial = 3", 'line 4: .*Did you mean "detail"'),
        ("[[step]]\nset = { view = { mistake = 'aspct' } }", 'line 2: .*Did you mean "aspect"'),
        ("[[step]]\nmistake = 'aspct'", 'line 2: .*Did you mean "aspect"'),
        ("[[step]]\ncaption = unquoted", "line 2: not valid TOML"),
        ('[[step]]\ncaption = "Hold\nhold = 1', r'(?s:line 2: .*Close the "quotes")'),
        ('[[step]]\ncaption = "Hold', r'(?s:line 2: .*Close the "quotes")'),
        ('[[step]]\nhold = True # a 5" disc', "(?s:line 2: .*lower case)"),
        ("[[step]]\n" * 1001, "1,000"),
    ],
    ids=range(12),
)
def test_a_bad_lesson_is_refused_with_its_place(text, says):
    Path("bad.toml").write_text(text)
    with pytest.raises(BadInput, match=rf"bad\.toml.*{says}"):
        load_lesson("bad.toml")


def live_objects():
    """How many GL objects exist, found by asking the driver about every name that it could have given."""
    gl.glUseProgram(0)
    kinds = gl.glIsBuffer, gl.glIsVertexArray, gl.glIsTexture, gl.glIsProgram, gl.glIsShader
    kinds += gl.glIsFramebuffer, gl.glIsRenderbuffer, gl.glIsSampler
    return [sum(bool(exists(name)) for name in range(1, 30_000)) for exists in kinds]


def test_thousands_of_random_keys_clicks_and_resizes_break_and_leak_nothing():
    """PyOpenGL raises on any GL error. Whatever is kept must be in a bounded cache, and so be freed."""
    dice, before = random.Random(7), live_objects()
    lesson = load_lesson("effects")
    others = [
        load_lesson(name).steps[index] for name, index in [("pipeline", 0), ("camera", 1), ("mistakes", 9)]
    ]
    room, size = Room(lesson=replace(lesson, steps=[*others, lesson.steps[0], lesson.steps[3]])), SIZE
    keys, motions = (
        [*BINDINGS, "é", "PageDown", "PageUp", "Backspace"],
        [field.name for field in fields(Motion)],
    )
    keys.remove("F12")

    for _ in range(600):
        if dice.random() < 0.15:
            size = dice.choice(
                [(0, 0), (1, 1), (3, 200), (300, 2), (dice.randint(50, 400), dice.randint(50, 300))]
            )
        click = Click(dice.uniform(-5, size[0] + 5), dice.uniform(-5, size[1] + 5), dice.random() < 0.3)
        motion = Motion(**{dice.choice(motions): dice.gauss(0, 0.5)})
        pressed = " ".join(dice.choices(keys, k=6))
        room.turn(pressed, dice.uniform(0, 0.25), size, motion=motion, clicks=[click], dragging_from=click)
        assert room.session.refusal == ""

    assert gl.glGetError() == gl.GL_NO_ERROR
    assert sum(live_objects()) - sum(before) < 300
    room.painter.delete()
    assert live_objects() == before

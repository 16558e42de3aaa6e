"""After a test fails, this looks for the mistake in the way that the grader does. Do not change this."""

import json
from functools import partial
from importlib import import_module
from pathlib import Path
from types import SimpleNamespace

from grader_answers import agree
from grader_mistakes import name_mistakes
from public_inputs import CALLS, POSES

from solar.tools.grading.shared.calls import call

HERE = Path(__file__).resolve().parent
SIDE = 128  # pixels
LEVELS = 3  # of 255, by which drivers may differ
TOLERANCE = 1e-4
last_drawing = []  # its name and arguments


def picture_of(scene_name, settings, side):
    from solar.files.scenes import changed, load_scene
    from solar.main import draw, set_up
    from solar.tools.rendering.gpu.offscreen import Framebuffer, read_pixels

    settings = dict(settings)
    time = settings.pop("time", 0)
    scene = changed(load_scene(scene_name), settings)
    Framebuffer((side, side)).bind()
    assets = set_up(scene.bodies, scene.view.detail)
    draw(assets, scene.bodies, scene.light, scene.camera, time, (0, 0, side, side))
    return read_pixels(0, 0, side, side)


def diagnose(task):
    """What can be said for sure, which may be nothing."""
    if last_drawing and task["kind"] == "drawing":
        from solar.watch.process import causes

        return causes(HERE.parent / "solar/draw_one.py", [json.dumps(last_drawing)], task["file"])
    recorded = json.loads((HERE / "known_mistakes.json").read_bytes()).get(task["name"])
    if recorded is None:
        return []
    tolerance = LEVELS if task["kind"] == "shader" else TOLERANCE
    same = partial(agree, tolerance=tolerance)
    actual = [answer(task, case) for case in (CALLS | POSES)[task["name"]]]
    return name_mistakes(recorded["expected"], actual, recorded["known"], same)


def answer(task, case):
    try:
        if task["kind"] == "shader":
            return {"value": picture_of("ball", case, SIDE)[SIDE // 2, SIDE // 2].tolist()}
        return {"value": call(module_of(task), task["name"], case)}
    except Exception:  # the test has shown it already
        return {}


def module_of(task):
    """Something that has the task's function, even if that is in GLSL."""
    name = task["name"]
    module = import_module(task["file"].removesuffix(".py").replace("/", "."))
    if task["kind"] != "glsl":
        return module
    from solar.tools.grading.shared import glsl

    return SimpleNamespace(**{name: partial(glsl.call, glsl.shader_with(module, name), name)})

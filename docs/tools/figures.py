"""Draws every figure in the docs. The steps open windows, so it needs a display; xvfb-run will do.

python docs/tools/figures.py [diagrams] [steps] [probes] [scenes]
"""

import inspect
import re
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any, get_args

import numpy as np
from PIL import Image, ImageDraw, ImageFont

sys.path.insert(0, str(Path(__file__).resolve().parents[2]))

from docs.tools import course, flow_diagrams, geometry_diagrams, light_diagrams, shadow_diagrams
from solar import MAPS
from solar.files import DATA
from solar.files.images import Pixels
from solar.files.output import write_picture
from solar.files.scenes import Scene, changed, load_scene, make_scene, read_scene_file
from solar.files.schema.switches import TERMS, Shading
from solar.tools.exercises.catalogue import DOCS, StepName, edited
from solar.tools.mistakes.gallery import gallery
from solar.tools.viewer.lessons.lesson import load_lesson
from solar.tools.viewer.lessons.slides import as_exported
from solar.tools.viewer.recording import record
from solar.tools.viewer.screen.painter import offscreen_painter
from solar.tools.viewer.screen.screen import screen_of

FIGURES = DOCS / "figures"
FONT = DATA / "fonts/DejaVuSans.ttf"
TIMES: dict[StepName, float] = {10: 2.5}  # of a step's picture, if not 1 s

BACKWARDS = "return smoothstep(", "return cone < -1.0 ? 1.0 : 1.0 - smoothstep("  # the other lamps stay
# A step with one thing wrong, and the part of its picture that shows it.
MISTAKES = {
    "spotlight": (12, BACKWARDS, (100, 90, 860, 570)),
    "shadow-bias": (14, ("bias = 0.004", "bias = 0.0"), (340, 60, 860, 510)),
    "handles": (15, ("end - HANDLES", "end + HANDLES"), (60, 50, 900, 560)),
    "ray-bias": (16, ("t > 1e-6", "t > 0"), (480, 80, 960, 520)),
}

ALL_STAGES = {"view.probe_stage": "all", "view.probe": [0.705, 0.39], "camera.target": [-0.95, 0, 0]}
# A lesson's step, by the start of its title, and then the settings of each picture that is made from it.
STEPS: dict[str, tuple[Any, ...]] = {
    "transforms": ("transforms", "Then the tilt", {}),
    "frustum": ("camera", "The near and far", {}),
    "graph": ("scene-graph", "The whole tree", {}),
    "terms": ("lighting", "Phong's equation", *({"view.terms": [term]} for term in TERMS), {}),
    "shading": ("lighting", "Where is", *({"view.shading": each} for each in get_args(Shading))),
    "texels": ("textures", "Up close", {"camera.eye": [0, 1.2, 5.2]}, {}),
    "probe": ("pipeline", "One pixel", ALL_STAGES),
    "eclipse": ("effects", "A solar eclipse", {}),
    "rings": ("effects", "Rings", {}),
    "atmosphere": ("effects", "Clouds", {}),
    "linear": ("effects", "Linear light", {}),
    "glow": ("effects", "The glow", {}),
    "belt": ("effects", "Instancing", {}),
}
LABELS = {
    "terms": ["Ambient", "Diffuse", "Specular", "Their sum"],
    "shading": ["Flat", "Gouraud", "Phong", "Blinn-Phong"],
    "texels": ["From afar", "Up close: nearest filtering"],
}


def drawn_diagrams() -> Iterator[tuple[str, str]]:
    """Each one's file name and text."""
    for module in flow_diagrams, geometry_diagrams, light_diagrams, shadow_diagrams:
        for name, draw in inspect.getmembers(module, inspect.isfunction):
            if draw.__module__ == module.__name__ and not inspect.signature(draw).parameters:
                yield f"{name.replace('_', '-')}.svg", draw().svg()


def diagrams() -> None:
    for name, text in drawn_diagrams():
        (FIGURES / name).write_text(text, encoding="utf-8")
    cube_map()


def steps() -> None:
    for number, path in course.STEPS.items():
        picture = course.photograph(path.read_text(encoding="utf-8"), TIMES.get(number, 1))
        if number == 16:
            halves = [picture.crop((x, 0, x + 480, 600)) for x in (0, 480)]
            picture = labelled(halves, ["Rasterised", "Ray traced"])
        picture.save(FIGURES / f"step-{path.name.partition('_')[0]}.jpg", quality=88)
    for name, (number, edit, box) in MISTAKES.items():
        texts = edited(course.STEPS[number], [edit]), edited(course.STEPS[number], [])
        pictures = [course.photograph(text).crop(box) for text in texts]
        labelled(pictures, ["Wrong", "Right"]).save(FIGURES / f"wrong-{name}.jpg", quality=85)
    whole_map = edited(course.STEPS[14], [("height // 3, height // 3", "height, height")])
    course.photograph(whole_map).crop((0, 0, 600, 600)).save(FIGURES / "step-14-map.jpg", quality=88)

    right = course.STEPS["6b"].read_text(encoding="utf-8")
    wrong = re.sub(r"(in|out) vec2 place", r"noperspective \g<0>", right)
    floors = [course.photograph(text).crop((0, 130, 960, 410)).resize((480, 140)) for text in (wrong, right)]
    picture = labelled(floors, ["Linear on the screen", "Perspective-correct"])
    picture.save(FIGURES / "interpolation.jpg", quality=90)
    for exercise in course.EXERCISES:
        course.goal(exercise).save(FIGURES / f"goal-{exercise.name}.jpg", quality=85, subsampling=0)


def probes() -> None:
    wrong = course.light_left_in_world_space()
    right = course.STEPS[10].read_text(encoding="utf-8")
    for name, options in ("world-light", "--pixel=810,272"), ("show-facing", "--show=facing"):
        pictures = [course.probe_picture(text, options).crop((360, 150, 940, 390)) for text in (wrong, right)]
        labelled(pictures, ["Wrong", "Right"]).save(FIGURES / f"{name}.jpg", quality=90)


def cube_map() -> None:
    """The game's sky, unfolded. It is brightened, to show on paper."""
    side = 200
    places = {"top": (1, 0, "+y"), "left": (0, 1, "−x"), "front": (1, 1, "+z"), "right": (2, 1, "+x")}
    places |= {"back": (3, 1, "−z"), "bottom": (1, 2, "−y")}
    sheet = Image.new("RGB", (4 * side, 3 * side), (90, 96, 110))
    pen = ImageDraw.Draw(sheet)
    for name, (column, row, axis) in places.items():
        face = Image.open(MAPS / f"sky_{name}.jpg").resize((side, side)).point(lambda level: 2 * level)
        x, y = column * side, row * side
        sheet.paste(face, (x, y))
        pen.rectangle((x, y, x + side, y + side), outline="white")
        pen.text((x + 10, y + 8), f"{axis}  {name}", font=ImageFont.truetype(FONT, 22))
    sheet.save(FIGURES / "cube-map.jpg", quality=85)


def labelled(pictures: list[Image.Image], labels: list[str]) -> Image.Image:
    """Pictures of one size, side by side, each with its label below it."""
    width, height = pictures[0].size
    size = width * len(pictures) // 36
    font = ImageFont.truetype(FONT, size)
    sheet = Image.new("RGB", (width * len(pictures), height + 2 * size))
    for index, (picture, label) in enumerate(zip(pictures, labels, strict=True)):
        sheet.paste(picture, (index * width, 0))
        ImageDraw.Draw(sheet).text(((index + 0.5) * width, height + size), label, font=font, anchor="mm")
        if index:
            ImageDraw.Draw(sheet).line((index * width, 0, index * width, sheet.height), (70, 70, 70))
    return sheet


def one_above_the_other(frustum: Pixels) -> Pixels:
    """The two halves of the frustum's picture, so that their labels can be read on a phone."""
    outside = frustum[48:520, 20:540]
    inside = np.pad(frustum[140:410, 570:], [(0, 0), (65, 65), (0, 0)])
    return np.vstack([outside, inside])


def scenes() -> None:
    with offscreen_painter() as painter:

        def draw(scene: Scene, time: float, size: tuple[int, int]) -> Pixels:
            return painter.picture(screen_of(scene, time), size)

        write_picture(FIGURES / "planets.jpg", draw(load_scene("planets"), 0, (1920, 960)))
        for name, (lesson, title, *variants) in STEPS.items():
            step = next(step for step in load_lesson(lesson).steps if step.slide.title.startswith(title))
            size = (960, 540) if len(variants) == 1 else (960 // len(variants),) * 2
            pictures = [draw(changed(step.scene(), settings), step.time, size) for settings in variants]
            if name == "frustum":
                pictures = [one_above_the_other(pictures[0])]
            if name in LABELS:
                pictures = [np.asarray(labelled(list(map(Image.fromarray, pictures)), LABELS[name]))]
            write_picture(FIGURES / f"{name}.jpg", pictures[0])
        (equation,) = [step for step in load_lesson("lighting").steps if step.slide.title == "Diffuse"]
        write_picture(FIGURES / "slide.jpg", painter.picture(as_exported(equation), (1280, 720)))
        for row in gallery().values():
            scene = make_scene(read_scene_file(row.scene), row.settings | {"view.overlay": False})
            halves = map(Image.fromarray, np.hsplit(draw(scene, row.time, (640, 240)), 2))
            sheet = labelled(list(halves), ["Wrong", "Right"])
            write_picture(FIGURES / f"mistake-{row.name}.jpg", np.asarray(sheet))

        assignments = ["view.stepper=true", "view.select=Earth", "camera.near=12", "camera.far=28"]
        journey = load_scene("classic", assignments)

        def progress(seconds: float) -> float:
            whole, part = divmod(seconds / 1.2, 1)
            glide = np.clip(2 * part - 1, 0, 1)
            return min(float(whole + glide * glide * (3 - 2 * glide)), 8)

        def stepping(seconds: float) -> Pixels:
            return draw(changed(journey, {"view.step": progress(seconds)}), 4, (800, 450))

        record(FIGURES / "stepper.gif", stepping, (800, 450), duration=11, fps=20)


if __name__ == "__main__":
    for name in sys.argv[1:] or ["diagrams", "steps", "probes", "scenes"]:
        {"diagrams": diagrams, "steps": steps, "probes": probes, "scenes": scenes}[name]()

"""Draws the figures in the docs. The two probes need a display, and xvfb-run will do."""

import argparse
import fnmatch
import inspect
import sys
from collections.abc import Callable, Iterator
from functools import partial
from importlib import import_module
from pathlib import Path

from PIL import Image

sys.path.insert(0, str(Path(__file__).resolve().parents[2]))

from docs.tools import course, scene_figures, step_figures, transport_figures
from docs.tools.board import Board
from solar.files import FIGURES
from solar.files.errors import explained, suggestion
from solar.tools.mistakes.gallery import gallery
from solar.tools.viewer.output import record

Writer = Callable[[Path], object]


def diagrams() -> Iterator[tuple[str, Callable[[], Board]]]:
    """Each one's file name, and the function that draws it."""
    for path in sorted(Path(__file__).parent.glob("*_diagrams.py")):
        module = import_module(f"docs.tools.{path.stem}")
        for name, draw in inspect.getmembers(module, inspect.isfunction):
            if draw.__module__ == module.__name__ and not inspect.signature(draw).parameters:
                yield f"{name.replace('_', '-')}.svg", draw


def write_svg(draw: Callable[[], Board], path: Path) -> None:
    path.write_text(draw().svg(), encoding="utf-8")


def write_jpeg(draw: Callable[[], Image.Image], quality: int, path: Path) -> None:
    draw().save(path, quality=quality, subsampling=0)


def writers() -> dict[str, Writer]:
    """For each figure's file name, the function that writes it."""
    of_steps: dict[str, Callable[[], Image.Image]] = {
        "step-14-map": step_figures.shadow_map,
        "interpolation": step_figures.interpolation,
        "step-09a-filters": step_figures.floor_filters,
        "step-09a-levels": step_figures.floor_levels,
        "world-light": partial(step_figures.probed, "--pixel=810,272"),
        "show-facing": partial(step_figures.probed, "--show=facing"),
        "cube-map": step_figures.cube_map,
        "step-33-noise": transport_figures.noise,
        "step-33-bounces": transport_figures.bounces,
        "step-33-furnace": transport_figures.furnace,
    }
    for number, path in course.STEPS.items():
        of_steps[f"step-{path.name.partition('_')[0]}"] = partial(step_figures.step, number)
    for name in step_figures.MISTAKES:
        of_steps[f"wrong-{name}"] = partial(step_figures.wrong_and_right, name)
    for exercise in course.EXERCISES:
        of_steps[f"goal-{exercise.name}"] = partial(course.goal, exercise)

    of_scenes: dict[str, Callable[[], Image.Image]] = {
        "planets": scene_figures.planets,
        "slide": scene_figures.slide,
    }
    for name in scene_figures.LESSON_STEPS:
        of_scenes[name] = partial(scene_figures.lesson_step, name)
    for name, row in gallery().items():
        of_scenes[f"mistake-{name}"] = partial(scene_figures.mistake, row)

    found: dict[str, Writer] = {name: partial(write_svg, draw) for name, draw in diagrams()}
    found |= {f"{name}.jpg": partial(write_jpeg, draw, 85) for name, draw in of_steps.items()}
    found |= {f"{name}.jpg": partial(write_jpeg, draw, 95) for name, draw in of_scenes.items()}
    found["stepper.gif"] = lambda path: record(path, scene_figures.stepper(220, 20), count=220, fps=20)
    found["home.mp4"] = lambda path: record(path, scene_figures.home(300, 25), count=300, fps=25)
    return found


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    text = "a file in docs/figures, such as step-08.jpg, or a pattern such as 'goal-*' (default: all)"
    parser.add_argument("names", nargs="*", default=["*"], metavar="NAME", help=text)
    known = writers()
    wanted = []
    options = parser.parse_args()
    for pattern in options.names:
        name = Path(pattern).name
        matches = fnmatch.filter(known, name) or fnmatch.filter(known, f"{name}.*")
        if not matches:
            parser.error(f'there is no figure "{name}". {suggestion(name, known)}')
        wanted += matches
    with explained():
        for name in wanted:
            known[name](FIGURES / name)
            print(f"Wrote {FIGURES / name}")


if __name__ == "__main__":
    main()

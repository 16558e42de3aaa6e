"""The figures are fresh."""

import numpy as np
import pytest

from docs.tools import course
from docs.tools.course import EXERCISES
from docs.tools.figures import drawn_diagrams
from tests.helpers import ROOT, pixels, share_changed

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]


def text_of(page):
    return page.read_text(encoding="utf-8")


def test_every_figure_is_used():
    everything = "".join(map(text_of, PAGES))
    assert [
        path.name for path in (ROOT / "docs/figures").iterdir() if f"figures/{path.name}" not in everything
    ] == []


def test_the_diagrams_are_those_that_the_source_draws():
    for name, text in drawn_diagrams():
        assert text_of(ROOT / "docs/figures" / name) == text, name


@pytest.mark.parametrize("exercise", EXERCISES, ids=lambda exercise: exercise["name"])
def test_an_exercises_solution_draws_its_goal(display, exercise):
    stored = pixels(ROOT / f"docs/figures/goal-{exercise['name']}.jpg")
    solved = np.asarray(course.goal(exercise, display))
    assert share_changed(solved, stored, by=90) < 0.002 and np.abs(solved - stored).mean() < 6  # it is a JPEG

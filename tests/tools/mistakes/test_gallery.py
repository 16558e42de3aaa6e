"""The gallery of mistakes."""

import numpy as np
import pytest

from solar.files.scenes import make_scene, read_scene_file
from solar.tools.mistakes.gallery import gallery
from solar.tools.viewer.lessons.lesson import load_lesson
from tests.helpers import share_changed


@pytest.mark.parametrize("name", gallery())
def test_each_mistake_changes_the_picture_and_leaves_the_real_core_alone(draw, name):
    row = gallery()[name]
    scene = make_scene(read_scene_file(row.scene), row.settings | {"view.overlay": False})
    wrong, right = np.hsplit(draw(scene, row.time, (640, 240)), 2)
    assert share_changed(wrong, right, by=12) > 0.004
    plain = make_scene(scene.document, scene.settings | {"view.mistake": "", "view.orbits": False})
    assert share_changed(right, draw(plain, row.time, (320, 240)), by=24) < 0.001  # their mipmaps differ


def test_the_mistakes_lesson_has_every_mistake():
    assert [step.scene().view.mistake for step in load_lesson("mistakes").steps] == list(gallery())
    assert len(gallery()) >= 17

"""The moving picture on a software renderer."""

import pytest

from solar.files.scenes import load_scene
from tests.helpers import share_changed


@pytest.mark.parametrize("name", ["classic", "planets"])
def test_a_draft_looks_like_the_full_picture(painter, name):
    from dataclasses import replace

    from solar.tools.viewer.screen.screen import screen_of

    screen = screen_of(load_scene(name), 1)
    full, draft = (painter.picture(replace(screen, draft=on), (1280, 720), 1) for on in (False, True))
    assert 0 < share_changed(full, draft, by=24) < 0.003

"""Your lecturer's examples, with their answers. They are in examples.json."""

import json
from importlib import import_module
from pathlib import Path

import numpy as np
import pytest
from answers import agree, plain
from PIL import Image

HERE = Path(__file__).parent
EXAMPLES = json.loads((HERE / "examples.json").read_text(encoding="utf-8"))


@pytest.mark.parametrize(
    "example", EXAMPLES, ids=[f"{each['name']}-{n}" for n, each in enumerate(EXAMPLES, 1)]
)
def test_example(example, request):
    if "picture" in example:
        request.getfixturevalue("context")
        return compare_pictures(example)
    function = getattr(import_module(example["module"]), example["name"])
    if "expected" not in example:
        with pytest.raises(ValueError):
            function(*example["arguments"])
        return None
    expected, actual = example["expected"], plain(function(*example["arguments"]))
    if not agree(expected, actual, example["tolerance"]):
        said = f"{example['name']}{tuple(example['arguments'])} gives {actual}, and not {expected}"
        if example["other_answers"]:
            pytest.skip(f"{said}. Yours may be right too: this task has more than one answer.")
        pytest.fail(said, pytrace=False)
    return None


def compare_pictures(example):
    from solar.files.scenes import changed, load_scene
    from solar.main import draw_scene, set_up
    from solar.tools.rendering.gpu.offscreen import Framebuffer, read_pixels

    expected, settings = (
        np.array(Image.open(HERE / example["picture"]), dtype=int),
        dict(example["arguments"]),
    )
    time, box = settings.pop("time", 0), (0, 0, len(expected), len(expected))
    scene = changed(load_scene("classic"), settings)
    Framebuffer(box[2:]).bind()
    draw_scene(set_up(scene.bodies, scene.view.detail), scene, scene.camera, time, box)
    wrong = (np.abs(read_pixels(*box) - expected).max(axis=2) > 8).sum()
    lit = expected.any(axis=2).sum()
    assert wrong <= 12 + 0.03 * lit, (
        f"{wrong} pixels differ from tests/{example['picture']}"
    )  # drivers differ a little

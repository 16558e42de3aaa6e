"""Do two programs draw the same? Both ran on one driver, so only rounding may set them apart."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw, ImageFont

from solar.tools.check.job import Job

Picture = NDArray[np.uint8]

# Frames are a quarter of a second apart, so that adding up `user.seconds` gives the same time as the clock.
STEP = 0.25
COMPARED = 1, 4, 8  # frames
LEVELS = 6  # of 255, by which a pixel may differ and still be alike
STRAY_PIXELS = 100  # that may differ, since an edge can fall on either side of a sample
LABEL_HEIGHT = 60


@dataclass(frozen=True)
class Comparison:
    """At the time when the two differ most."""

    matches: bool
    message: str
    sheet: Picture  # yours, the goal and the difference, side by side


def job_for(program: str) -> Job:
    """With one sample to a pixel, since drivers differ in where they put more."""
    return Job("record", program, step=STEP, frames=COMPARED, samples=1)


def gaps_between(first: Picture, second: Picture) -> Picture:
    """For each channel of each pixel."""
    return np.maximum(first, second) - np.minimum(first, second)


def compare(your_frames: Sequence[Picture], goal_frames: Sequence[Picture]) -> Comparison:
    first = {"Yours": your_frames[0], "The goal": goal_frames[0]}
    own_size, size = (f"{picture.shape[1]} by {picture.shape[0]}" for picture in first.values())
    if own_size != size:
        message = f"Your window is {own_size}, and the goal's is {size}. Keep the step's size."
        return Comparison(False, message, side_by_side(first))

    differences = gaps_between(np.array(your_frames), np.array(goal_frames)).max(axis=3) > LEVELS
    worst = differences.sum(axis=(1, 2)).argmax()
    yours = your_frames[worst]
    goal = goal_frames[worst]
    differs = differences[worst]
    difference = goal // 4
    difference[differs] = 255, 0, 255
    sheet = side_by_side({"Yours": yours, "The goal": goal, "The difference": difference})
    if differs.sum() <= STRAY_PIXELS:
        return Comparison(True, "It matches the goal.", sheet)

    rows, columns = np.nonzero(differs)
    middle = np.hypot(rows - rows.mean(), columns - columns.mean()).argmin()
    x = columns[middle]
    y = rows[middle]
    message = f"It does not match yet. At {STEP * COMPARED[worst]:g} s, {len(rows):,} pixels differ,"
    message += f" with x from {columns.min()} to {columns.max()} and y from {rows.min()} to {rows.max()}."
    message += f" Pixel {x},{y} from the top left is {tuple(yours[y, x].tolist())},"
    message += f" and should be {tuple(goal[y, x].tolist())}. Colours here run from 0 to 255."
    return Comparison(False, message, sheet)


def side_by_side(pictures: dict[str, Picture]) -> Picture:
    tallest = max(len(picture) for picture in pictures.values())
    columns = []
    for label, picture in pictures.items():
        height, width, _ = picture.shape
        heading = Image.new("RGB", (width, LABEL_HEIGHT))
        ImageDraw.Draw(heading).text((12, 8), label, "white", ImageFont.load_default(size=40))
        column = np.vstack([np.asarray(heading), picture])
        columns.append(np.pad(column, [(0, tallest - height), (4, 4), (0, 0)], constant_values=90))
    return np.hstack(columns)

"""A lesson as slides: a folder of pictures, or one PDF."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from PIL import Image
from tqdm import tqdm

from solar.files.images import Pixels
from solar.files.output import check_new, whole, whole_folder, write_picture
from solar.tools.viewer.lessons.lesson import Lesson
from solar.tools.viewer.screen.painter import offscreen_painter
from solar.tools.viewer.screen.screen import screen_of

SLIDE_WIDTH = 13.333  # inches, as presentation programs have it


def export(lesson: Lesson, path: Path, size: tuple[int, int], samples: int) -> None:
    if path.suffix.lower() != ".pdf":
        digits = max(2, len(str(len(lesson.steps))))
        with whole_folder(path) as folder:
            for number, pixels in enumerate(slides(lesson, size, samples, with_questions=False), 1):
                write_picture(folder / f"{lesson.path.stem}-{number:0{digits}}.png", pixels)
        return
    check_new(path, ".pdf")
    with whole(path) as draft:
        for number, pixels in enumerate(slides(lesson, size, samples, with_questions=True)):
            page, dots_an_inch = Image.fromarray(pixels), size[0] / SLIDE_WIDTH
            page.save(draft, append=number > 0, resolution=dots_an_inch, quality=95, subsampling=0)


def slides(lesson: Lesson, size: tuple[int, int], samples: int, with_questions: bool) -> Iterator[Pixels]:
    with offscreen_painter() as painter:
        for step in tqdm(lesson.steps, unit="slide", disable=None):
            screen = screen_of(step.scene(), step.time, step.caption)
            screen = replace(screen, answer=step.answer, picture=step.picture)
            for asking in [True, False] if step.answer and with_questions else [False]:
                yield painter.picture(replace(screen, asking=asking), size, samples)

"""Each lesson as a page of real text, and as a PDF."""

import re
import shutil
from dataclasses import replace
from pathlib import Path
from textwrap import indent

from PIL import Image

from solar.files import STEPS
from solar.tools.mistakes.gallery import gallery
from solar.tools.viewer.lessons.lesson import Lesson, Step, load_lesson
from solar.tools.viewer.lessons.slides import as_exported, write_pdf
from solar.tools.viewer.screen.painter import Painter, offscreen_painter
from solar.tools.viewer.screen.slide import NO_SLIDE, Slide
from solar.tools.viewer.text.latex import pieces

PDF_SIZE = 1280, 720
PICTURE_SIZE = 960, 540
SAMPLES = 4


def write_slides(name: str, folder: Path) -> None:
    """Writes NAME.md, NAME.pdf and the pictures of its scenes."""
    lesson = load_lesson(name)
    folder.mkdir(exist_ok=True)
    write_pdf(lesson, folder / f"{name}.pdf", PDF_SIZE, SAMPLES, with_notes=False)
    parts = introduction(lesson, name)
    with offscreen_painter() as painter:
        for number, step in enumerate(lesson.steps, 1):
            parts.append(f"## {number}\\. {with_maths(step.slide.title, step.slide)}")
            parts += words_and_code(step.slide)
            parts += picture(step, painter, folder / f"{name}-{number}.jpg")
            parts.append(with_maths(step.slide.caption, step.slide))
            parts.append(folded("Answer", answer(step)))
            parts.append(folded("Speaker's notes", as_text(step.notes)))
    (folder / f"{name}.md").write_text("\n\n".join(filter(None, parts)) + "\n", encoding="utf-8")


def introduction(lesson: Lesson, name: str) -> list[str]:
    return [
        f"# Slides: {as_text(lesson.title)}",
        f"These slides are also [a PDF]({name}.pdf). "
        f"In class, `solar lesson {name}` plays them, and their pictures move.",
    ]


def words_and_code(slide: Slide) -> list[str]:
    parts = ["\n".join(f"- {with_maths(point, slide)}" for point in slide.points)]
    if slide.formula:
        parts.append(f"```math\n{' '.join(slide.formula.split())}\n```")
    if slide.code:
        # An excerpt may not be a whole program, so the highlighter is told to do its best.
        listing = f"````{{code-block}} {slide.code.language}\n:force:\n:caption: {as_text(slide.code.file)}"
        parts.append(f"{listing}\n\n{slide.code.excerpt()}\n````")
    return parts


def picture(step: Step, painter: Painter, path: Path) -> list[str]:
    """A diagram is copied, and a scene is drawn."""
    screen = as_exported(step, asking=True)
    slide = screen.slide
    parts = []
    if slide.picture:
        copy = shutil.copyfile(slide.picture, path.with_suffix(slide.picture.suffix))
        parts.append(f"![{as_text(slide.alt)}]({copy.name})")
    elif slide.has_scene:
        scene_alone = replace(screen, slide=NO_SLIDE)
        Image.fromarray(painter.picture(scene_alone, PICTURE_SIZE, SAMPLES)).save(path, quality=90)
        parts.append(f"![{as_text(slide.alt)}]({path.name})")
        if scene_alone.tool:
            parts.append(folded("The words in the picture", indent(panel_text(painter), "    ")))
    if step.program and step.program.parent == STEPS:
        parts.append(f"[Run {as_text(step.program.name)}](../docs/steps/{step.program.name}.md)")
    return parts


def panel_text(painter: Painter) -> str:
    """Of the last picture. Cells that are side by side share a line."""
    rows: dict[tuple[int, float], str] = {}
    for index, card in enumerate(painter.page.cards):
        for line in card.lines:
            rows[index, line.top] = rows.get((index, line.top), "") + f"{line.words}  "
    return "\n".join(rows[place].rstrip() for place in sorted(rows))


def answer(step: Step) -> str:
    text = with_maths(step.slide.answer, step.slide)
    if name := step.scene().view.mistake:
        row = gallery()[name]
        text += f"\n\n{as_text(row.cause)} In `{row.file}`:\n\n```diff\n- {row.wrong}\n+ {row.right}\n```"
    return text


def folded(summary: str, text: str) -> str:
    return f"<details><summary>{summary}</summary>\n\n{text}\n\n</details>" if text else ""


def with_maths(words: str, slide: Slide) -> str:
    parts = pieces(words) if slide.has_maths else [words]
    parts[::2] = map(as_text, parts[::2])
    return "".join(parts)


def as_text(words: str) -> str:
    """So that Markdown takes none of it for its own signs."""
    return re.sub(r"([!-/:-@\[-`{-~])", r"\\\1", re.sub(r"\s*\n\s*", " ", words))

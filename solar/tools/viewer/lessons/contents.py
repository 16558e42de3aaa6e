"""From a step's keys to its Slide: the files that it names are found, and its formula is tried."""

import re
from dataclasses import replace
from functools import cache
from pathlib import Path

from msgspec import structs

from solar.files import FIGURES, STEPS
from solar.files.documents import blaming, read_text
from solar.files.errors import BadInput, suggestion, warn
from solar.tools.mistakes.sources import path_of

from ..screen.slide import Slide
from ..text.code import PSEUDOCODE, Code
from ..text.latex import MATHS, Unsupported, maths_mask
from ..text.panel import MONO, SANS, font, missing_letters
from ..text.pictures import formula_svg, picture
from .schema import StepTable

LOST_BACKSLASH = r"\$[^$]*[\t\n\r\f][a-z][^$]*\$"  # as in "$\theta$"
SHIPPED_FIGURES = "*.svg", "step-*.jpg", "wrong-*.jpg"  # setup.cfg puts the same in the package


def make_slide(
    index: int, table: StepTable, folder: Path, own_font: Path | None, program: Path | None
) -> Slide:
    code = path = None
    with blaming("step", index, "formula"):
        try:
            if table.formula:
                formula_svg(table.formula)
        except Unsupported as error:
            warn(f"step {index + 1}: its formula is not set, and will show as you typed it: {error}")
            table = structs.replace(table, formula="", points=(*table.points, table.formula))
    with blaming("step", index, "code"):
        if table.code:
            code = find_code(table.code, table.lines or (), folder)
            for piece in code.lines:
                if piece not in code.as_written():  # no error: a fork or a live edit may have reworded it
                    problem = f"`lines` names {piece!r}, which is not in the code there"
                    warn(f"step {index + 1}: {problem}, so more of the code will show.")
        elif table.pseudocode:
            # A straight apostrophe would be coloured as the start of a string.
            code = Code(PSEUDOCODE, re.sub(r"(?<=\w)'", "\N{RIGHT SINGLE QUOTATION MARK}", table.pseudocode))
    with blaming("step", index, "picture"):
        if table.picture:
            path = find_picture(table.picture, folder)
    if program and not (path or table.scene or table.mistake):
        path = picture_of(program)
    words = table.title, table.points, table.formula, code, table.caption, table.answer
    slide = Slide(*words, picture=path, has_scene=table.scene != "", font=own_font, alt=table.alt)
    if any(re.search(LOST_BACKSLASH, re.sub(MATHS, "", words)) for words in slide.sentences):
        warn(
            f"step {index + 1}: in \"double quotes\", TOML changes \\t and \\n. Put maths in 'single quotes'."
        )
    for maths in re.findall(MATHS, "\n".join(slide.sentences)):
        try:
            maths_mask(maths, 16)
        except BadInput as error:  # the dollar signs may have been meant as text
            warn(f"step {index + 1}: {maths}: {error} That step will show its dollar signs as text.")
            return replace(slide, has_maths=False)
    return slide


def find_code(name: str, lines: tuple[str, ...], folder: Path) -> Code:
    """A file of the project's own goes by its place in a checkout, wherever the lesson is."""
    name = name.replace("\\", "/")
    file = re.sub(r":[^/]*$", "", name)
    function = name[len(file) + 1 :]
    is_ours = file.startswith(("solar/", "glsl/", "docs/steps/"))
    code = Code(file, read_text(path_of(file) if is_ours else folder / file), function.strip(), lines)
    if code.excerpt().count("\n") >= 60:
        raise BadInput("a slide holds under 60 lines. Name a function, as in FILE:NAME, or give `lines`.")
    return code


@cache
def figures() -> dict[str, Path]:
    return {path.stem: path for pattern in SHIPPED_FIGURES for path in sorted(FIGURES.glob(pattern))}


def find_picture(name: str, folder: Path) -> Path:
    path = folder / name.replace("\\", "/")
    if path.suffix or path.is_file():
        picture(path, (16, 16), "dark")
        return path
    if name not in figures():
        raise BadInput(f'the notes have no diagram "{name}". {suggestion(name, figures())}')
    return figures()[name]


def find_program(name: str, folder: Path) -> Path:
    """A file beside the lesson, or else one of the course's steps."""
    own = folder / name.replace("\\", "/")
    if own.suffix == ".py" and own.is_file():
        return own.resolve()
    programs = {path.stem: path for path in sorted(STEPS.glob("*.py"))}
    stem = own.name.removesuffix(".py")
    if stem not in programs:
        problem = f'"{name}" is neither a .py file in {folder} nor a step of the course.'
        raise BadInput(f"{problem} {suggestion(stem, programs)}")
    return programs[stem]


def picture_of(program: Path) -> Path | None:
    """A lecturer's own program has none, and a step that a fork has added may have none yet."""
    if program.parent != STEPS:
        return None
    return figures().get(f"step-{program.name.partition('_')[0]}")


def find_font(name: str, folder: Path) -> Path:
    path = folder / name.replace("\\", "/")
    try:
        font(path, 16)
    except OSError:
        raise BadInput(f"{path} is missing, or is not a .ttf, .otf or .ttc font.") from None
    return path


def warn_of_missing_letters(lesson: Path, slides: list[Slide]) -> None:
    for number, slide in enumerate(slides, 1):
        text = "".join(slide.sentences)
        missing = missing_letters(text, slide.font or SANS) + missing_letters(slide.formula, SANS)
        missing += missing_letters(slide.code.excerpt(), MONO) if slide.code else ""
        if missing:
            problem = f"{lesson}: step {number}: the font has no {missing[:10]}, so they will show as boxes."
            advice = 'For the words, name another at the top of the lesson: font = "FILE.ttf"'
            warn(f"{problem} {advice}")
            return

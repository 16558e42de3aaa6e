"""Finds the questions. A topic is a Python file, and each of its functions is a question."""

import inspect
import runpy
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from random import Random

from solar.files import COURSE
from solar.files.arguments import is_a_program
from solar.files.errors import BadInput, suggestion

from .question import Question

Maker = Callable[[Random], Question | None]  # None means that these numbers are no good
Makers = dict[str, Maker]  # by the question's name


def topics() -> dict[str, Makers]:
    paths = sorted((COURSE / "questions").glob("*.py"))
    return {path.stem.replace("_", "-"): makers_in(path) for path in paths}


def makers_in(path: Path) -> Makers:
    """A function whose name starts with _ is only a helper."""
    if not path.is_file():
        raise BadInput(f"there is no file {path}.")
    with errors_with_line(str(path), 1):
        names = runpy.run_path(str(path), run_name="questions")
    makers: Makers = {}
    for name, value in names.items():
        if inspect.isfunction(value) and value.__module__ == "questions" and not name.startswith("_"):
            makers[name.replace("_", "-")] = value
    return makers


def choose(words: list[str]) -> Makers:
    """Each word is a topic, a question, `all`, or a file of the lecturer's own."""
    known = topics()
    everything = {name: maker for makers in known.values() for name, maker in makers.items()}
    known |= {name: {name: maker} for name, maker in everything.items()} | {"all": everything}
    chosen: Makers = {}
    for word in dict.fromkeys(words):
        if is_a_program(word):
            known[word] = makers_in(Path(word))
        if word not in known:
            raise BadInput(f'there is no topic or question "{word}". {suggestion(word, known)}')
        if not known[word]:
            raise BadInput(f"{word} has no questions. Each is a function that returns a Question.")
        for name, maker in known[word].items():
            if maker.__code__.co_varnames[:1] != ("random",):
                problem = f"{word}, line {maker.__code__.co_firstlineno}: a question's parameter is `random`."
                raise BadInput(f"{problem} Start the name of a helper with _.")
            if chosen.setdefault(name, maker) is not maker:
                raise BadInput(f'{word}: another question is also named "{name}". Rename one.')
    return chosen


@contextmanager
def errors_with_line(file: str, line: int) -> Iterator[None]:
    """An error is reported at the file's line that raised it, or else at the given line."""
    try:
        yield
    except SyntaxError as error:
        raise BadInput(f"{error.filename or file}, line {error.lineno or line}: {error.msg}") from None
    except Exception as error:
        for frame, number in traceback.walk_tb(error.__traceback__):
            if frame.f_code.co_filename == file:
                line = number
        kind = "" if isinstance(error, BadInput) else f"{type(error).__name__}: "
        raise BadInput(f"{file}, line {line}: {kind}{error}") from None

"""From a question's function to its versions, which are checked and ready to show."""

import base64
import io
import math
import re
from dataclasses import dataclass
from functools import cache
from html import escape
from itertools import combinations, cycle, islice
from numbers import Real
from random import Random

from solar.files.errors import BadInput
from solar.tools.viewer.text.latex import pieces, to_mathml

from .bank import Maker, errors_with_line
from .question import Answer, Question

MOST_TRIES = 1000
ROUNDING = [
    "Give a whole number.",
    "Round the result to 1 decimal place.",
    "Round the result to 2 decimal places.",
    "Round the result to 3 decimal places.",
]


@dataclass(frozen=True)
class Mistake:
    answer: Answer
    reason: str


@dataclass(frozen=True)
class Version:
    name: str
    text: str
    answer: Answer
    decimals: int
    tolerance: float
    working: list[str]
    mistakes: list[Mistake]
    choices: list[str]  # shuffled; there are none if the answer is a number
    marks: int
    picture: str  # a PNG, in base64
    alt: str
    chapter: int

    @property
    def model_answer(self) -> list[str]:
        return [*self.working, f"Answer: {self.in_words(self.answer)}"]

    def in_words(self, answer: Answer) -> str:
        return answer if isinstance(answer, str) else f"{answer:z.{self.decimals}f}".replace("-", "−")

    def is_close(self, given: Answer, answer: Answer) -> bool:
        if isinstance(given, str) or isinstance(answer, str):
            return given == answer
        return abs(given - answer) <= self.tolerance


Quiz = dict[str, list[Version]]  # by the question's name


def make_versions(name: str, maker: Maker, count: int, seed: str) -> list[Version]:
    """They do not depend on which other questions are in the quiz. They repeat only if few are possible."""
    random = Random(f"{seed}/{name}")
    different: dict[tuple[str, str], Version] = {}
    with errors_with_line(maker.__code__.co_filename, maker.__code__.co_firstlineno):
        if make_version(name, maker, Random(0)) != make_version(name, maker, Random(0)):
            raise BadInput("one seed gave two different questions. Use only the `random` that you are given.")
        for _ in range(2 * count):
            version = make_version(name, maker, random)
            different.setdefault((version.text, version.picture), version)
            if len(different) == count:
                break
    return list(islice(cycle(different.values()), count))


def make_version(name: str, maker: Maker, random: Random) -> Version:
    """Numbers are chosen again until every mistake has an answer of its own."""
    for _ in range(MOST_TRIES):
        if question := maker(random):
            check(question)
            answers = [question.answer, *(answer for answer, _ in question.mistakes)]
            if all(are_apart(a, b, question.decimals) for a, b in combinations(answers, 2)):
                return version_of(name, question, random)
    raise BadInput(
        f"in {MOST_TRIES:,} tries, {name} always returned None, or two answers that were too close."
    )


def check(question: Question) -> None:
    if not isinstance(question, Question):
        raise BadInput("a question must return a Question.")
    if isinstance(question.working, str):
        raise BadInput("`working` is a list of lines.")
    if question.decimals not in range(4) or question.marks not in range(1, 101):
        raise BadInput("`decimals` is a whole number from 0 to 3, and `marks` is one from 1 to 100.")
    if not isinstance(question.answer, str | Real):
        raise BadInput("`answer` is one number, or the text of a choice. Ask for one part of a vector.")
    if not all(isinstance(mistake, tuple | list) for mistake in question.mistakes):
        raise BadInput("`mistakes` is a list of pairs: (a wrong answer, its reason).")
    is_choice = isinstance(question.answer, str)
    if any(isinstance(answer, str) != is_choice for answer, _ in question.mistakes):
        raise BadInput("the answer and the mistakes must be all numbers, or all text.")
    if is_choice and not question.mistakes:
        raise BadInput("a choice needs `mistakes`, which are its wrong options.")
    if not (isinstance(question.answer, str) or math.isfinite(question.answer)):
        raise BadInput(f"the answer is {question.answer}.")


def tolerance_of(decimals: int) -> float:
    """The last decimal may be wrong by 1. A whole number must be right."""
    return round(1.5 / 10**decimals, 9) if decimals else 0.1


def are_apart(a: Answer, b: Answer, decimals: int) -> bool:
    if isinstance(a, str) or isinstance(b, str):
        return a != b
    return 2 * tolerance_of(decimals) < abs(round(a, decimals) - round(b, decimals)) < math.inf


def version_of(name: str, question: Question, random: Random) -> Version:
    def rounded(answer: Answer) -> Answer:
        if isinstance(answer, str):
            return answer
        return round(float(answer) * (1 + 1e-12), question.decimals) + 0.0  # a half goes up, and −0 is 0

    mistakes = [Mistake(rounded(answer), reason) for answer, reason in question.mistakes]
    text = question.text.strip()
    choices = []
    if isinstance(question.answer, str):
        choices = [question.answer, *(str(mistake.answer) for mistake in mistakes)]
        random.shuffle(choices)
    else:
        text += f"\n{ROUNDING[question.decimals]}"
    for words in text, *choices, *question.working, *(mistake.reason for mistake in mistakes):
        as_html(words)  # bad LaTeX is found here, where the question's line is known

    png = io.BytesIO()
    if question.picture:
        question.picture.save(png, "PNG")
    return Version(
        name=name,
        text=text,
        answer=rounded(question.answer),
        decimals=question.decimals,
        tolerance=0 if choices else tolerance_of(question.decimals),
        working=list(question.working),
        mistakes=mistakes,
        choices=choices,
        marks=question.marks,
        picture=base64.b64encode(png.getvalue()).decode(),
        alt=question.alt,
        chapter=question.chapter,
    )


@cache
def as_html(words: str) -> str:
    if re.search(r"[\b\t\f]", words):
        raise BadInput('Python has changed a \\ in the LaTeX. Put r before the quotes, as in r"$\\beta$".')
    if "$$" in words:
        raise BadInput("put only one $ at each end of the maths. `matrix` adds its own.")
    html = ""
    for index, piece in enumerate(pieces(words)):
        if index % 2:
            html += to_mathml(piece.strip("$"), inline=True)
        else:  # a line is not broken just before a number, where a sign could be misread
            html += re.sub(r" (?=−?\d)", "&#160;", escape(piece)).replace("\n", "<br>")
    return html


def question_html(version: Version, picture_address: str = "") -> str:
    """Without an address, the picture is inside the HTML."""
    html = f"<p>{as_html(version.text)}</p>"
    if version.picture:
        address = picture_address or f"data:image/png;base64,{version.picture}"
        html += f'<p><img src="{address}" alt="{escape(version.alt)}"></p>'
    return html


def working_html(version: Version) -> str:
    return as_html("\n".join(version.model_answer))


def mistakes_html(version: Version) -> str:
    return as_html("\n".join(f"{version.in_words(each.answer)} → {each.reason}" for each in version.mistakes))

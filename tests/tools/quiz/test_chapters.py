"""Every chapter has a question, and the course's quizzes and exams ask only about what it has taught."""

import re

import pytest

from solar.tools.quiz.bank import choose
from solar.tools.quiz.versions import make_versions
from tests.helpers import ROOT

COURSE = (ROOT / "docs/course.md").read_text(encoding="utf-8")
READINGS = re.findall(r"(?m)^- \*\*Reading\.\*\* (.*)", COURSE)
QUIZZES = re.findall(r"(?m)^- \*\*Quiz\.\*\* `solar quiz (.*)`$", COURSE)
TAUGHT_EARLY = {"triangle-normal"}  # it is in chapter 13, but the lesson on meshes teaches it


def chapters_in(command):
    """By the question's name."""
    makers = choose(command.split())
    return {name: make_versions(name, maker, 1, "")[0].chapter for name, maker in makers.items()}


def untaught_in(command, weeks):
    """The questions whose chapters are not required reading in the first `weeks` weeks."""
    required = re.sub(r"For the .*|Chapter \S+ is optional", "", "\n".join(READINGS[:weeks]))
    taught = set(map(int, re.findall(r"notes/(\d+)", required)))
    return {name for name, chapter in chapters_in(command).items() if chapter not in taught} - TAUGHT_EARLY


def test_every_chapter_has_a_question():
    chapters = {int(path.name[:2]) for path in ROOT.glob("docs/notes/[0-9][0-9]-*.md")}
    assert set(chapters_in("all").values()) == chapters


@pytest.mark.parametrize("week", range(1, 16))
def test_a_weeks_quiz_has_only_what_was_taught(week):
    topic = QUIZZES[week - 1]
    assert 3 <= len(chapters_in(topic)) <= 6
    assert not untaught_in(topic, week)


@pytest.mark.parametrize(("exam", "weeks"), [("midterm", 7), ("final", 15)])
def test_an_exam_has_only_what_was_taught(exam, weeks):
    (command,) = re.findall(rf"solar quiz (.*) --versions 4 --export {exam}", COURSE)
    assert not untaught_in(command, weeks)

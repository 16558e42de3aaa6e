"""`solar quiz`, with a lecturer's own questions, whose answers are known."""

import base64
import json
import re
import subprocess
import sys
import zipfile
from html import unescape
from pathlib import Path
from xml.etree import ElementTree

import pytest

from solar.tools.quiz import Question
from solar.tools.quiz.terminal import show
from solar.tools.quiz.versions import make_versions
from tests.helpers import ROOT, assert_ran, assert_refused, names_in, solar

AWKWARD = r"If a < b & *c* costs $5, is `d_[0]` \n <b>?"
MINE = rf'''
from PIL import Image
from solar.tools.quiz import Question

def _helper():
    return 4

def quarter(random):
    x = random.randrange(101, 999, 2)
    wrong = [(x / 2, "You halved it.")]
    return Question(f"What is a quarter of ${{x}}$?", x / _helper(), ["Divide by 4."], wrong, marks=3)

def colour(random):
    picture = Image.new("RGB", (8, 8), "red")
    wrong = [("green & blue", "It has no green.")]
    return Question(r"{AWKWARD}", "<red>", ["Look at it."], wrong, picture=picture, alt='A "square" [flat]')

def zero(random):
    return Question("What is 1 - 1?", 0, ["They cancel."])
'''
QTI = {"": "http://www.imsglobal.org/xsd/ims_qtiasiv1p2"}


@pytest.fixture(autouse=True)
def in_a_folder_with_my_questions(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("mine.py").write_text(MINE, encoding="utf-8-sig")


def quiz(*words):
    return solar("quiz", *words, cwd=Path.cwd())


def as_json(*words):
    return json.loads(assert_ran(quiz(*words, "--json")))


def export(name, *words):
    assert quiz(*words or ["mine.py"], "--versions=3", "--export", name).returncode == 0


def words_of(html):
    return unescape(re.sub("<[^>]*>", "", html.replace("<br>", "\n"))).replace("\N{NO-BREAK SPACE}", " ")


def quarter_of(html):
    return int(re.search(r"quarter of (\d+)", words_of(html))[1]) / 4


def test_with_no_topic_it_lists_them():
    assert re.search(r"(?m)^raster +triangle-area barycentric-weight", assert_ran(quiz()))


def test_a_seed_is_printed_and_repeats_a_question_whatever_else_is_chosen():
    first, second = (quiz("raster", "--versions=3", "--json") for _ in range(2))
    assert first.stdout != second.stdout
    seed = re.search(r"--seed (\d+)", first.stderr)[1]
    again = as_json("mine.py", "barycentric-weight", "--versions=3", "--seed", seed)
    assert again[-3:] == json.loads(first.stdout)[3:6]


def test_json_has_each_part():
    quarter, colour, _ = as_json("mine.py", "--seed=1")
    x = int(re.search(r"\d+", quarter["text"])[0])
    assert quarter["text"].endswith("Round the result to 2 decimal places.")
    assert (quarter["name"], quarter["answer"], quarter["tolerance"]) == ("quarter", x / 4, 0.015)
    assert quarter["mistakes"] == [{"answer": x / 2, "reason": "You halved it."}]
    assert quarter["working"] == ["Divide by 4."]
    assert (colour["answer"], sorted(colour["choices"])) == ("<red>", ["<red>", "green & blue"])


def test_in_the_terminal_a_mistake_is_named_and_a_slip_of_the_keys_is_asked_again():
    quarter, colour, _, next_quarter, *_ = (
        as_json("mine.py", "--seed=1", "--versions=2")[index] for index in (0, 2, 4, 1)
    )
    wrong_letter = "ab"[colour["choices"].index("green & blue")]
    lines = [2 * quarter["answer"], "red", wrong_letter.upper(), "none", "1,000", "−0,01"]
    typed = "".join(f"{line}\n" for line in [*lines, f"{4 * next_quarter['answer']}/4"])
    command = [sys.executable, "-m", "solar", "quiz", "mine.py", "--seed=1", "--versions=2"]
    environment = {"PYTHONPATH": str(ROOT), "PYTHONUTF8": "1"}
    result = subprocess.run(command, input=typed, capture_output=True, encoding="utf-8", env=environment)
    said = assert_ran(result)
    assert "You halved it.\nWorking:\n  Divide by 4." in said and "$" not in said.partition("Question 2")[0]
    assert "Type one of these letters: a b" in said and "It has no green." in said
    assert '"none" is not a number' in said and "That comma could mean two things" in said
    assert "Right: 2 of 4." in said


def test_a_half_is_rounded_away_from_zero():
    for value, rounded in (6.25, 6.3), (-6.25, -6.3), (0.15, 0.2):
        (version,) = make_versions("a", lambda _, value=value: Question("x", value, [], decimals=1), 1, "")
        assert version.answer == rounded


def test_the_terminal_loses_no_part_of_a_formula(capsys):
    show(r"Is $\det M = \frac{a + b}{c}$?")
    assert capsys.readouterr().out.replace(" ", "") == "IsdetM=(a+b)/(c)?\n"


def test_the_terminal_gives_each_row_of_a_matrix_a_line(capsys):
    show(r"M is $\begin{pmatrix} 1 & 2 \\ 3 & 4 \end{pmatrix}$")
    assert capsys.readouterr().out.replace(" ", "").split() == ["Mis", "[12]", "[34]"]


def test_a_moodle_bank_has_a_category_for_each_question_and_feedback_for_each_mistake():
    export("bank.xml")
    entries = list(ElementTree.parse("bank.xml").getroot())
    kinds = ["category", *["numerical"] * 3, "category", *["multichoice"] * 3, "category", *["numerical"] * 3]
    assert [entry.get("type") for entry in entries] == kinds
    assert entries[4].findtext("category/text") == "$course$/top/solar/colour"

    def answers(entry):
        return {
            words_of(each.findtext("text")): (each.get("fraction"), each.findtext("feedback/text"))
            for each in entry.iter("answer")
        }

    for entry in entries[1:4]:
        right = quarter_of(entry.findtext("questiontext/text"))
        assert answers(entry) == {str(right): ("100", "Right."), str(2 * right): ("0", "You halved it.")}
        assert (entry.findtext("answer/tolerance"), entry.findtext("defaultgrade")) == ("0.015", "3")
        assert "<math" in entry.findtext("questiontext/text")
    choice = entries[5]
    assert answers(choice) == {"<red>": ("100", "Right."), "green & blue": ("0", "It has no green.")}
    assert words_of(choice.findtext("questiontext/text")) == AWKWARD
    file = choice.find("questiontext/file")
    assert f'src="@@PLUGINFILE@@/{file.get("name")}"' in choice.findtext("questiontext/text")
    assert base64.b64decode(file.text).startswith(b"\x89PNG")


def test_a_canvas_quiz_picks_one_version_from_each_group():
    export("quiz.zip")
    with zipfile.ZipFile("quiz.zip") as archive:
        files = {name: archive.read(name) for name in archive.namelist()}
    (assessment,) = (text for text in files.values() if b"<questestinterop" in text)
    quarters, colours, zeros = ElementTree.fromstring(assessment).findall(".//section/section", QTI)
    for group, marks in (quarters, 3), (colours, 2), (zeros, 2):
        assert len(group.findall("item", QTI)) == 3
        assert group.findtext(".//selection_number", namespaces=QTI) == "1"
        assert float(group.findtext(".//points_per_item", namespaces=QTI)) == marks

    def text(element, path):
        return element.findtext(f".//{path}", namespaces=QTI)

    for item in quarters.findall("item", QTI):
        right = quarter_of(text(item, "mattext"))
        limits = float(text(item, "vargte")), float(text(item, "varlte"))
        assert limits == pytest.approx((right - 0.015, right + 0.015))
    for item in colours.findall("item", QTI):
        wording = text(item, "mattext")
        assert words_of(wording).strip() == AWKWARD
        assert unescape(re.search(r'alt="(.*?)"', wording)[1]) == 'A "square" [flat]'
        assert files[re.search(r"FILEBASE%24/(.*?)\"", wording)[1]].startswith(b"\x89PNG")
        right = text(item, "respcondition[setvar]//varequal")
        assert words_of(text(item, f"response_label[@ident='{right}']//mattext")) == "<red>"


def test_a_paper_has_its_version_and_marks_but_no_answer_or_seed():
    export("exam.html", "mine.py", "--seed=8675309")
    papers, answers = (Path(name).read_text("utf-8") for name in ("exam.html", "exam-answers.html"))
    sections = re.findall(r"(?s)<section>.*?</section>", papers)
    assert len(sections) == 3
    for number, section in enumerate(sections, 1):
        assert f"exam: version {number}" in section and "Marks: 7" in section and AWKWARD in words_of(section)
        assert str(quarter_of(section)) not in papers
        right = quarter_of(section)
        assert f"Accept {right - 0.01:.2f} to {right + 0.01:.2f}." in answers
        assert f"Answer: {right}" in words_of(answers)
        letter = "a" if section.index("&lt;red") < section.index("green &amp;") else "b"
        assert f"Accept letter {letter}." in answers.split("<section>")[number]
    for secret in "8675309", "Divide by 4", "You halved":
        assert secret in words_of(answers) and secret not in papers + words_of(papers)


@pytest.mark.parametrize("taken", ["exam.html", "exam-answers.html"])
def test_nothing_is_overwritten(taken):
    Path(taken).write_text("mine")
    assert_refused(quiz("raster", "--export", "exam.html"), "nothing is overwritten")
    assert names_in(Path.cwd()) == [taken, "mine.py"] and Path(taken).read_text() == "mine"


@pytest.mark.parametrize(
    ("body", "says"),
    [
        ("return 1 +", "line 3: invalid syntax"),
        ("return 1 / 0", "line 3: ZeroDivisionError"),
        ("return Question('x', 1)", "line 3: TypeError"),
        ("return 5", "line 2: a question must return a Question"),
        ("return Question('x', 1, 'One line')", "line 2: `working` is a list"),
        ("return Question('x', float('nan'), [])", "line 2: the answer is nan"),
        ("return Question('x', 1, [], [('two', 'No.')])", "line 2: the answer and the mistakes"),
        ("return Question('x', 'one', [])", "line 2: a choice needs"),
        ("return Question('x', 1, [], [(1.01, 'No.')])", "too close"),
        ("return Question('x', (1, 2), [])", "line 2: `answer` is one number"),
        ("return Question('x', 1, [], [5])", "line 2: `mistakes` is a list of pairs"),
        ("return Question('$a \\times b$', 1, [])", "line 2: Python has changed"),
        ("return Question('$M = $x$$', 1, [])", "line 2: put only one $"),
        ("return Question(str(__import__('random').random()), 1, [])", "line 2: one seed gave two"),
        ("return None\ndef half(x): return x / 2", "line 4: a question's parameter"),
        ("return Question(r'$\\thetta$', 1, [])", "line 2: this LaTeX has no command"),
    ],
)
def test_a_bad_question_is_refused_with_its_line(body, says):
    Path("bad.py").write_text(f"from solar.tools.quiz import Question\ndef bad(random):\n    {body}\n")
    assert_refused(quiz("bad.py", "--export", "bank.xml"), "bad.py", says)
    assert not Path("bank.xml").exists()


@pytest.mark.parametrize(
    ("words", "says"),
    [
        (["rastre"], 'Did you mean "raster"'),
        (["other.py"], "there is no file"),
        (["raster", "--export", "a.pdf"], ".xml or .zip or .html"),
        (["raster", "--versions=0"], "from 1 to 500"),
        (["--json"], "name a topic"),
    ],
)
def test_a_slip_is_named(words, says):
    assert_refused(quiz(*words), says)


def test_the_manuals_example_works():
    manual = (ROOT / "docs/quizzes.md").read_text(encoding="utf-8")
    Path("dot.py").write_text(re.search(r"(?s)```python \S+\n(.*?)```", manual)[1], encoding="utf-8")
    (version,) = as_json("dot.py", "--seed=1")
    ax, ay, bx, by = map(int, re.findall(r"\d", version["text"]))
    assert version["answer"] == ax * bx + ay * by

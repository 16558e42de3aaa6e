"""LaTeX is set as it is meant, alone and inside a line of words."""

from xml.etree.ElementTree import fromstring

import numpy as np
import pytest

from solar.tools.viewer.text.latex import pieces, to_mathml
from solar.tools.viewer.text.panel import Text, render_panel, wrapped
from solar.tools.viewer.text.pictures import formula_picture
from tests.viewers import lesson_of


def ink(latex):
    return np.asarray(formula_picture(latex, 60, (3000, 3000), "dark").convert("L")) > 100


def runs(flags):
    """How many separate stretches of True there are."""
    return int((np.diff(flags.astype(int), prepend=0) == 1).sum())


@pytest.mark.parametrize(
    ("latex", "words"),
    [
        (r"\text{R\&D}", "R&D"),
        (r"\text{x=-1, (-y)}", "x=-1, (-y)"),
        (r"\texttt{gl\_Position}", "gl_Position"),
        (r"\text{a<b, 5\% != 6}", "a<b, 5% != 6"),
    ],
)
def test_text_is_the_words_that_were_typed(latex, words):
    assert "".join(fromstring(to_mathml(latex)).itertext()).replace("\N{NO-BREAK SPACE}", " ") == words
    assert ink(latex).any()


def test_aligned_rows_are_apart():
    rows = ink(r"\begin{aligned} x &= a + b \\ y &= c \end{aligned}").any(axis=1)
    gap = np.diff(np.flatnonzero(rows)).max()
    assert runs(rows) == 2 and gap > 0.3 * 60


@pytest.mark.parametrize(
    ("latex", "across", "down"),
    [
        (r"\begin{array}{cc} R & t \\ 0 & 1 \end{array}", 0, 0),
        (r"\begin{array}{c|c} R & t \\ \hline 0 & 1 \end{array}", 1, 1),
        (r"\begin{array}{c|c|c} R & t & u \\ 0 & 1 & 2 \end{array}", 0, 2),
        (r"\begin{array}{|cc} R & t \\ 0 & 1 \end{array}", 0, 1),
        (r"\begin{array}{cc} \hline R & t \\ 0 & 1 \\ \hline \end{array}", 2, 0),
        (r"\begin{matrix} R & t \\ 0 & 1 \\ \hline \end{matrix}", 1, 0),
        (r"\begin{array}{|cc|} \hline R & t \\ \hline 0 & 1 \\ \hline \end{array}", 3, 2),
    ],
)
def test_an_array_has_its_lines(latex, across, down):
    picture = ink(latex)
    assert runs(picture.mean(axis=1) > 0.8) == across
    assert runs(picture.mean(axis=0) > 0.8) == down


@pytest.mark.parametrize("short", [r"\begin{pmatrix} a & b \end{pmatrix}", r"\lfloor a \rfloor", "(a)"])
def test_brackets_do_not_grow_with_a_matrix_beside_them(short):
    picture = ink(short + r"\begin{pmatrix} 1 \\ 2 \\ 3 \\ 4 \end{pmatrix}")
    left = np.flatnonzero(picture.any(axis=0))[0]
    assert picture[:, left : left + 20].any(axis=1).sum() < 1.5 * 60


@pytest.mark.parametrize(
    ("words", "maths"),
    [
        (r"So $\alpha + 1$, or ($x$).", [r"$\alpha + 1$", "$x$"]),
        ("from $5 to $6", []),
        ("$HOME/$USER", []),
        ("5$ or 6$ and $ 7$", []),
    ],
)
def test_which_dollar_signs_hold_maths(words, maths):
    assert pieces(words)[1::2] == maths


def test_inline_maths_is_drawn_and_never_broken_across_lines():
    text = Text("One $a + b + c + d$, two $e = f$", has_maths=True)
    assert [line.words for line in wrapped(text, 20, 130)] == ["One", "$a + b + c + d$,", "two $e = f$"]

    def width(has_maths):
        return render_panel(((Text(r"$\alpha$", has_maths=has_maths),),), 40, (900, 900), 0, "dark").width

    assert 15 < width(has_maths=True) < 40 < 150 < width(has_maths=False)


@pytest.mark.parametrize("point", [r"An angle $\theta$", r"$x = \nabla f$", r"$\frac{1}{2}$"])
def test_maths_in_double_quotes_gets_a_warning(tmp_path, monkeypatch, capsys, point):
    monkeypatch.chdir(tmp_path)
    lesson_of(f'[[step]]\npoints = ["{point}"]')
    assert "single quotes" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("latex", "says"),
    [
        ("a & b", "belongs inside"),
        (r"\text{a \alpha}", "only plain words"),
        (r"\text{a{b}c}", "only plain words"),
        (r"\begin{array}{cc} a & b \\ \hdashline c & d \end{array}", "must be solid"),
    ],
)
def test_a_formula_that_would_be_wrong_is_not_set_but_its_lesson_opens(
    tmp_path, monkeypatch, capsys, latex, says
):
    monkeypatch.chdir(tmp_path)
    (step,) = lesson_of(f"[[step]]\npoints = ['One']\nformula = '{latex}'").steps
    assert (step.slide.formula, step.slide.points) == ("", ("One", latex))
    assert says in capsys.readouterr().err


def test_a_lesson_whose_dollar_signs_are_not_maths_still_opens(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    (step,) = lesson_of("[[step]]\npoints = ['Type $a & b$ here.']").steps
    assert not step.slide.has_maths
    assert "step 1: $a & b$: an & belongs" in capsys.readouterr().err

"""Exam papers to print, and their model answers, as two pages of HTML."""

from html import escape
from string import ascii_lowercase

from .versions import Quiz, Version, as_html, mistakes_html, question_html, working_html

STYLE = """
body { font: 11pt/1.4 sans-serif; max-width: 45em; margin: auto }
section + section { break-before: page }
li { break-inside: avoid }
ol ol { list-style: lower-alpha }
ol ol li { margin: 0.5em 0 }
img { max-width: 100%; max-height: 7cm }
.room { height: 3cm; display: flex; align-items: end; justify-content: end }
"""


def papers_html(quiz: Quiz, title: str, seed: str | None = None) -> str:
    """With the seed, these are the model answers. Without it, they are the papers."""
    html = f'<!DOCTYPE html><html lang="en"><meta charset="utf-8"><title>{escape(title)}</title>'
    html += f"<style>{STYLE}</style>"
    for number, paper in enumerate(zip(*quiz.values(), strict=True), 1):
        total = sum(version.marks for version in paper)
        heading = "Name: " + "_" * 40 if seed is None else f"Model answers. The seed is {escape(seed)}."
        html += (
            f"\n<section><h1>{escape(title)}: version {number}</h1><p>{heading}</p><p>Marks: {total}</p><ol>"
        )
        html += "".join(item(version, number, with_answer=seed is not None) for version in paper)
        html += "</ol></section>"
    return html + "</html>\n"


def item(version: Version, number: int, with_answer: bool) -> str:
    """It names its version, in case the pages get mixed."""
    html = f"\n<li><b>Marks: {version.marks}</b> (version {number}){question_html(version)}"
    if version.choices:
        html += f"<ol>{''.join(f'<li>{as_html(choice)}</li>' for choice in version.choices)}</ol>"
    if with_answer:
        html += f"<p><b>Accept {accepted(version)}.</b><br>{working_html(version)}</p>"
        html += f"<p><b>Usual mistakes</b><br>{mistakes_html(version)}</p>" if version.mistakes else ""
    else:
        html += f'<p class="room">{"Letter" if version.choices else "Answer"}: ______________</p>'
    return html + "</li>"


def accepted(version: Version) -> str:
    if isinstance(version.answer, str):
        return f"letter {ascii_lowercase[version.choices.index(version.answer)]}"
    if version.decimals == 0:
        return version.in_words(version.answer)
    last_place = 10**-version.decimals
    lowest = version.in_words(version.answer - last_place)
    highest = version.in_words(version.answer + last_place)
    return f"{lowest} to {highest}"

"""A question bank in Moodle XML, with a category for each question."""

from xml.etree.ElementTree import Element, SubElement, tostring

from .question import Answer
from .versions import Quiz, Version, as_html, question_html, working_html


def moodle_xml(quiz: Quiz) -> bytes:
    root = Element("quiz")
    for name, versions in quiz.items():
        category = SubElement(root, "question", type="category")
        add_text(category, "category", f"$course$/top/solar/{name}")
        for number, version in enumerate(versions, 1):
            add_question(root, version, f"{name} {number}")
    return bytes(tostring(root, encoding="utf-8", xml_declaration=True))


def add_question(root: Element, version: Version, title: str) -> None:
    question = SubElement(root, "question", type="multichoice" if version.choices else "numerical")
    add_text(question, "name", title)
    html = question_html(version, "@@PLUGINFILE@@/picture.png")
    text = add_text(question, "questiontext", html, format="html")
    if version.picture:
        SubElement(text, "file", name="picture.png", path="/", encoding="base64").text = version.picture
    add_text(question, "generalfeedback", working_html(version), format="html")
    SubElement(question, "defaultgrade").text = str(version.marks)
    if version.choices:
        SubElement(question, "single").text = "true"
        SubElement(question, "shuffleanswers").text = "true"

    reasons = {mistake.answer: mistake.reason for mistake in version.mistakes}
    answers: list[Answer] = [*version.choices] or [version.answer, *reasons]
    for answer in answers:
        words = as_html(str(answer))
        element = add_text(
            question, "answer", words, format="html", fraction="0" if answer in reasons else "100"
        )
        add_text(element, "feedback", as_html(reasons.get(answer, "Right.")), format="html")
        if not version.choices:
            SubElement(element, "tolerance").text = str(version.tolerance)


def add_text(parent: Element, tag: str, text: str, **attributes: str) -> Element:
    element = SubElement(parent, tag, attributes)
    SubElement(element, "text").text = text
    return element

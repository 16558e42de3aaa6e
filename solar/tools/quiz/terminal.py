"""Practice, in the terminal."""

import base64
import re
import tempfile
from contextlib import suppress
from pathlib import Path
from string import ascii_lowercase

from pylatexenc.latex2text import LatexNodes2Text, MacroTextSpec, get_default_latex_context_db

from solar.files.arguments import parse_number
from solar.files.errors import BadInput
from solar.tools.viewer.text.latex import pieces

from .question import Answer
from .versions import Version


def practise(versions: list[Version]) -> None:
    print("Type each answer. An empty line shows the working, and Ctrl-C ends the quiz.")
    results = []
    with tempfile.TemporaryDirectory() as folder, suppress(EOFError, KeyboardInterrupt):
        for number, version in enumerate(versions, 1):
            print(f"\nQuestion {number} of {len(versions)}: {version.name}")
            results.append(ask(version, Path(folder, f"{number}.png")))
    print(f"\nRight: {sum(results)} of {len(results)}. Run this again for new numbers.")


def ask(version: Version, picture: Path) -> bool:
    show(version.text)
    if version.picture:
        picture.write_bytes(base64.b64decode(version.picture))
        print(f"Open the picture: {picture.as_uri()}")
    letters = dict(zip(ascii_lowercase, version.choices, strict=False))
    for letter, choice in letters.items():
        show(f"  {letter}) {choice}")

    given = read_answer(letters)
    is_right = version.is_close(given, version.answer)
    reasons = [each.reason for each in version.mistakes if version.is_close(given, each.answer)]
    if given != "":
        show("Right." if is_right else " ".join(["That is not right.", *reasons]))
    if not is_right:
        show("\n  ".join(["Working:", *version.model_answer]))
    return is_right


def read_answer(letters: dict[str, str]) -> Answer:
    while typed := input("> ").strip().lower():
        if typed in letters:
            return letters[typed]
        try:
            if letters:
                raise BadInput(f"Type one of these letters: {' '.join(letters)}")
            if re.search(r"(?<![\d.])[1-9]\d{0,2},\d{3}$", typed):
                raise BadInput("That comma could mean two things. Leave it out, or type a decimal point.")
            return parse_number(typed)
        except BadInput as error:
            print(error)
    return ""


def show(words: str) -> None:
    parts = pieces(words)
    parts[1::2] = map(as_text, parts[1::2])
    print("".join(parts))


def as_text(maths: str) -> str:
    commands = get_default_latex_context_db()
    commands.add_context_category("solar", [MacroTextSpec("frac", "(%s)/(%s)")], prepend=True)  # not a+b/c
    commands.set_unknown_macro_spec(MacroTextSpec("", lambda node: f"{node.macroname} "))  # such as \det
    text: str = LatexNodes2Text(commands).latex_to_text(maths)
    if "matrix}" in maths:  # its rows come on one line, with semicolons between them
        return "\n" + text.replace("; ", " ]\n[ ") + "\n"
    return text

"""Reads the sums in a question's working, as a student would with a calculator."""

import math
import re

NUMBER = r"−?\d+(?:\.\d+)?"
FUNCTIONS = {
    name: getattr(math, name) for name in ("sin", "cos", "tan", "sqrt", "log2", "exp", "floor", "pi")
}
FUNCTIONS |= {"max": max, "min": min, "arccos": lambda cosine: math.degrees(math.acos(cosine))}
FUNCTIONS |= {"arcsin": lambda sine: math.degrees(math.asin(sine))}
SIGNS = {"−": "-", "×": "*", "²": "**2", "³": "**3", "e^": "exp", "^": "**", "√": "sqrt", "π": "pi"}
SIGNS |= {"log₂": "log2", "⌊": "floor(", "⌋": ")"}


def numbers_in(text):
    return [float(each.replace("−", "-")) for each in re.findall(NUMBER, text.replace("-", "−"))]


def value_of(text):
    """A number or a tuple. It is None for words, or for a formula that has symbols."""
    text = re.sub(rf"√({NUMBER})", r"√(\1)", text.strip().rstrip("."))
    text = re.sub(rf"(sin|cos|tan)\(({NUMBER})°\)", r"\1 \2°", text)
    text = re.sub(rf"(sin|cos|tan) ({NUMBER})°", r"\1(\2 * pi / 180)", text).replace("°", "")
    for sign, python in SIGNS.items():
        text = text.replace(sign, python)
    if not re.fullmatch(r"[\d\s.,()*/+-]+", re.sub("|".join(FUNCTIONS), "", text) or "0"):
        return None
    return eval(text, FUNCTIONS.copy())


def chain_of(line):
    """The values on each side of a line's equals signs. A label may come first, with a colon."""
    parts = line.rpartition(": ")[2].split(" = ")
    return [value for value in map(value_of, parts) if value is not None]

"""Wrong versions of a task's function, made by machine. Each differs from the solution in one place."""

import ast
import re
from dataclasses import dataclass

from solar.tools.check.source.tokens import closing, split, tokenize, without_comments
from tests.tools.grading.coursework import SOLUTION, definition

OPERATORS = {
    "+": ["-"], "-": ["+"], "*": ["/", "+"], "/": ["*"], "//": ["*"], "%": ["+"], "**": ["*"], "@": ["*"],
    "&": ["|"], "<": [">", "<="], "<=": [">=", "<"], ">": ["<", ">="], ">=": ["<=", ">"], "==": ["!="],
    "!=": ["=="], "in": ["not in"], "not in": ["in"], "is not": ["is"], "and": ["or"], "or": ["and"],
}  # fmt: skip
NAMES = {
    "sin": ["cos"], "cos": ["sin"], "tan": ["sin"], "acos": ["asin"], "min": ["max"], "max": ["min"],
    "all": ["any"], "any": ["all"], "ceil": ["floor"], "floor": ["ceil"], "pi": ["tau"], "tau": ["pi"],
    "minimum": ["maximum"], "float32": ["float64"], "uint32": ["uint16", "int64"],
    "X": ["Y"], "Y": ["Z"], "Z": ["X"], "xy": ["yx"], "xyz": ["zyx"], "w": ["z"], "z": ["x"], "r": ["a"],
    "ambient": ["diffuse"], "diffuse": ["specular"], "specular": ["diffuse"],
    "GL_TRIANGLES": ["GL_TRIANGLE_STRIP", "GL_TRIANGLE_FAN", "GL_LINES"],
    "GL_UNSIGNED_INT": ["GL_UNSIGNED_SHORT"], "GL_UNSIGNED_BYTE": ["GL_BYTE"], "GL_FLOAT": ["GL_INT"],
    "GL_TRUE": ["GL_FALSE"], "GL_FALSE": ["GL_TRUE"], "GL_STATIC_DRAW": ["GL_DYNAMIC_DRAW"],
    "GL_ARRAY_BUFFER": ["GL_ELEMENT_ARRAY_BUFFER"], "GL_ELEMENT_ARRAY_BUFFER": ["GL_ARRAY_BUFFER"],
    "GL_VERTEX_SHADER": ["GL_FRAGMENT_SHADER"], "GL_FRAGMENT_SHADER": ["GL_VERTEX_SHADER"],
    "GL_LINK_STATUS": ["GL_VALIDATE_STATUS"], "GL_COMPILE_STATUS": ["GL_DELETE_STATUS"],
    "GL_LINEAR": ["GL_NEAREST"], "GL_REPEAT": ["GL_CLAMP_TO_EDGE", "GL_MIRRORED_REPEAT"],
    "GL_LINEAR_MIPMAP_LINEAR": ["GL_LINEAR", "GL_NEAREST_MIPMAP_LINEAR", "GL_LINEAR_MIPMAP_NEAREST"],
    "GL_CLAMP_TO_EDGE": ["GL_REPEAT", "GL_MIRRORED_REPEAT", "GL_CLAMP_TO_BORDER"],
    "GL_TEXTURE_WRAP_S": ["GL_TEXTURE_WRAP_T"], "GL_TEXTURE_WRAP_T": ["GL_TEXTURE_WRAP_S"],
    "GL_TEXTURE_MIN_FILTER": ["GL_TEXTURE_MAG_FILTER"], "GL_TEXTURE_MAG_FILTER": ["GL_TEXTURE_MIN_FILTER"],
    "GL_TEXTURE_2D": ["GL_TEXTURE_3D"], "GL_RGB": ["GL_BGR"], "GL_RGBA": ["GL_BGRA"],
    "GL_UNPACK_ALIGNMENT": ["GL_PACK_ALIGNMENT"],
}  # fmt: skip
# A call of one of these is replaced by its first argument.
WRAPPERS = {"abs", "min", "max", "clip", "sqrt", "unit", "negative", "inv", "normal_matrix", "pow", "reflect"}


@dataclass(frozen=True)
class Mutant:
    line: str  # as it is after the change, which is how a mutant is listed
    text: str  # the whole file


def mutants_of(task):
    text = SOLUTION[task.file]
    edits = glsl_edits(text, task) if task.is_glsl else python_edits(text, task)
    found = {}
    for start, end, new in edits:
        changed = text[:start] + new + text[end:]
        first = start + len(new) - len(new.lstrip("\n"))
        lines = changed[changed.rfind("\n", 0, first) + 1 : changed.index("\n", first)]
        if new == "pass":
            lines = "without " + text[start:end].partition("\n")[0]
        found[changed] = Mutant(" ".join(re.sub(r"  (#|//).*", "", lines).split()), changed)
    return [mutant for changed, mutant in found.items() if changed != text]


def python_edits(text, task):
    """Each is a start, an end, and the text to put there."""
    starts = [0, *(match.end() for match in re.finditer("\n", text))]

    def position(line, column):
        return starts[line - 1] + len(text[starts[line - 1] :].encode()[:column].decode())

    def span(node):
        return position(node.lineno, node.col_offset), position(node.end_lineno, node.end_col_offset)

    for function in ast.parse(text).body:
        if getattr(function, "name", "") not in (task.name, *task.helpers):
            continue
        statements = function.body[1:] if ast.get_docstring(function) else function.body
        first, _ = span(statements[0])
        for parameter in function.args.args:  # it keeps the value that it had in the first call
            name = parameter.arg
            yield first, first, f'{name} = vars({function.name}).setdefault("{name}", {name})\n    '
        for statement in statements:
            for node in nodes_in(statement):
                for new in replacements(node):
                    yield *span(node), new


def nodes_in(node):
    """Leaving out the words of an error."""
    yield node
    if not isinstance(node, ast.Raise):
        for child in ast.iter_child_nodes(node):
            yield from nodes_in(child)


def replacements(node):
    def part(child):
        is_simple = isinstance(child, ast.Name | ast.Constant | ast.Call | ast.Attribute | ast.Subscript)
        return ast.unparse(child) if is_simple else f"({ast.unparse(child)})"

    match node:
        case ast.BinOp(left, operator, right) | ast.Compare(left, [operator], [right]):
            symbol = symbol_of(operator)
            yield from (f"({part(left)} {other} {part(right)})" for other in OPERATORS[symbol])
            if isinstance(node, ast.BinOp):
                yield from (part(left), part(right))
            if symbol == "@":
                yield f"({part(right)} @ {part(left)})"
        case ast.Compare(low, [first, second], [middle, high]):
            yield f"({part(low)} {symbol_of(first)} {part(middle)})"
            yield f"({part(middle)} {symbol_of(second)} {part(high)})"
        case ast.BoolOp(operator, values):
            yield from map(part, values)
        case ast.UnaryOp(_, operand):
            yield part(operand)
        case ast.IfExp(_, body, otherwise):
            yield from (part(body), part(otherwise))
        case ast.If(_, body, otherwise):  # each branch is taken whatever the condition
            yield "; ".join(map(ast.unparse, otherwise)) if is_flat(otherwise) else "pass"
            if is_flat(body):
                yield "; ".join(map(ast.unparse, body))
        case ast.Expr() | ast.AugAssign():
            yield "pass"
        case ast.Constant(bool(value)):
            yield str(not value)
        case ast.Constant(int(value) | float(value)):
            yield str(value + 1)
        case ast.Attribute(value, "index_count"):
            yield from ("3", "6")
        case ast.Attribute(value, "T"):
            yield part(value)
        case ast.Attribute(value, name):
            yield from (f"{part(value)}.{other}" for other in NAMES.get(name, []))
        case ast.Name(name) if name in ("X", "Y", "Z", "min", "max"):
            yield from NAMES[name]
        case ast.Call(function, [first, *others]):
            name = ast.unparse(function).rpartition(".")[2]
            if name in WRAPPERS:
                yield part(first)
            if name in ("cross", "subtract"):
                yield ast.unparse(ast.Call(function, [*others, first], node.keywords))


def is_flat(statements):
    return statements and not any(isinstance(each, ast.If | ast.For) for each in statements)


def symbol_of(operator):
    name = ast.Name("a")
    node = (
        ast.Compare(name, [operator], [name])
        if isinstance(operator, ast.cmpop)
        else ast.BinOp(name, operator, name)
    )
    return ast.unparse(node)[2:-2]


def glsl_edits(text, task):
    code = definition(task)
    offset = text.index(code)
    tokens = tokenize(without_comments(code))
    for start, end, new in token_edits(code, tokens):
        yield offset + start, offset + end, new


def token_edits(code, tokens):
    bracket = closing(tokens, 2)
    body = tokens[bracket + 1].end
    for kind, name in split(tokens[3:bracket], ","):
        if kind.text != "sampler2D":
            yield body, body, f"\n    {name.text} = {kind.text}(0.5);"

    def end_of_operand(index):
        while tokens[index + 1].text in "(.":
            index = closing(tokens, index + 1) if tokens[index + 1].text == "(" else index + 2
        return index

    for index in range(bracket + 2, len(tokens) - 1):
        token, before = tokens[index], tokens[index - 1].text
        if token.text in OPERATORS:
            yield from ((token.start, token.end, other) for other in OPERATORS[token.text])
        if token.text in ("+", "-", "*", "/") and before != "(":  # the term after it is dropped
            following = index + 1
            last = closing(tokens, following) if tokens[following].text == "(" else end_of_operand(following)
            yield token.start, tokens[last].end, ""
        if token.text[0].isdigit():
            yield token.start, token.end, str(float(token.text) + 1)
            yield token.start, token.end, str(float(token.text) * 1.5)
        if before == "." or token.text in ("min", "max"):
            yield from ((token.start, token.end, other) for other in NAMES.get(token.text, []))
        if token.text in WRAPPERS and tokens[index + 1].text == "(":
            last = closing(tokens, index + 1)
            first = split(tokens[index + 2 : last], ",")[0]
            yield token.start, tokens[last].end, f"({code[first[0].start : first[-1].end]})"
        if token.text == "if":
            yield tokens[index + 1].start, tokens[closing(tokens, index + 1)].end, "(false)"

"""The variables that are known at one point of a shader, and which of them an expression may change."""

import re
from collections import ChainMap
from collections.abc import Iterator

from .declarations import Variable, array_length, declared, skip_qualifiers
from .tokens import Token, arguments_at, closing, find, split, text_of, tokenize

OPERATORS = {"=", "+=", "-=", "*=", "/=", "%=", "&=", "|=", "^=", "<<=", ">>=", "++", "--"}
MACRO = re.compile(r"(?m)^[ \t]*#[ \t]*define[ \t]+(\w+)((?:\\\r?\n|.)*)")
HEADING = re.compile(r"(\w+)\s*\(([^()]*)\)\s*\{")
MOST_ELEMENTS = 16  # of an array, that are shown
BUILT_IN_OUTPUTS = [
    Variable("gl_Position", "vec4", 0, {"out"}),
    Variable("gl_PointSize", "float", 0, {"out"}),
    Variable("gl_FragColor", "vec4", 0, {"out"}),
    Variable("gl_FragData", "vec4", 0, {"out"}, "8"),
    Variable("gl_FragDepth", "float", 0, {"out"}),
]


class Scope:
    def __init__(self, code: str) -> None:
        self.variables = ChainMap({variable.name: variable for variable in BUILT_IN_OUTPUTS})
        self.structs: dict[str, list[Variable]] = {}  # their members
        self.out_parameters = {("modf", 1), ("frexp", 1)}  # each is a function and a position
        for function, parameters in HEADING.findall(code):
            for position, parameter in enumerate(parameters.split(",")):
                if {"out", "inout"}.intersection(parameter.split()):
                    self.out_parameters.add((function, position))
        self.macros = {}  # those that assign
        for name, text in MACRO.findall(code):
            body = tokenize(text)
            if any(token.text in OPERATORS for token in body):
                self.macros[name] = body

    def declare(self, tokens: list[Token]) -> list[Variable]:
        """Add a statement's variables."""
        has_members = find(tokens, 0, "{") < find(tokens, 0, "=")
        variables = self.declare_block(tokens) if has_members else declared(tokens)
        self.variables.update({variable.name: variable for variable in variables})
        return variables

    def declare_block(self, tokens: list[Token]) -> list[Variable]:
        """A struct, or an interface block such as `in Data { vec3 normal; } data`."""
        opening = find(tokens, 0, "{")
        end = closing(tokens, opening)
        name = tokens[opening - 1]
        qualifiers = tokens[: skip_qualifiers(tokens)]
        members = self.structs[name.text] = []
        for statement in split(tokens[opening + 1 : end], ";"):
            members += declared(qualifiers + statement)
        instances = declared([*qualifiers, name, *tokens[end + 1 :]])
        if qualifiers and not instances:  # the members of such a block are used by their own names
            return members
        return instances

    def members(self, variable: Variable) -> Iterator[Variable]:
        for member in self.structs.get(variable.type, []):
            name = f"{variable.name}.{member.name}"
            yield variable._replace(name=name, type=member.type, length=member.length)

    def parts(self, variable: Variable) -> Iterator[Variable]:
        """The elements and members that a variable is made of, each named as GLSL would."""
        if variable.length is not None:
            count = int(variable.length) if variable.length.isdigit() else 0
            for index in range(min(count, MOST_ELEMENTS)):
                yield from self.parts(variable._replace(name=f"{variable.name}[{index}]", length=None))
        elif variable.type in self.structs:
            for member in self.members(variable):
                yield from self.parts(member)
        else:
            yield variable

    def follow_path(self, tokens: list[Token]) -> tuple[Variable, list[Token]]:
        """The variable that the tokens open with, through each `.member` and `[index]`, and what follows.

        The path stops at a vector or matrix, so that `a.x = 1` gives all of `a`. An unknown name has no type.
        """
        first, *rest = tokens
        variable = self.variables.get(first.text, Variable(first.text, ""))
        while text_of(rest[:1]) in (".", "["):
            index, rest = array_length(rest)
            if index is None:
                name = variable.name + text_of(rest[:2])
                variable = next((each for each in self.members(variable) if each.name == name), variable)
                rest = rest[2:]
            elif variable.length is not None:
                variable = variable._replace(name=f"{variable.name}[{index}]", length=None)
        return variable._replace(line=first.line), rest

    def type_of(self, expression: list[Token]) -> str:
        """It is "" unless the expression is just a variable."""
        variable, _ = self.follow_path(expression)
        return variable.type if variable.name == text_of(expression) else ""

    def targets(self, tokens: list[Token]) -> Iterator[Variable]:
        """What an expression may change: by assigning, through an `out` parameter, or inside a macro."""
        for index, token in enumerate(tokens):
            before = text_of(tokens[index - 1 : index])
            if token.text in self.variables and before != ".":
                variable, rest = self.follow_path(tokens[index:])
                if text_of(rest[:1]) in OPERATORS or before in ("++", "--"):
                    yield variable

            # A macro may set anything that it is given, or that it names.
            for position, argument in enumerate(arguments_at(tokens, index)):
                if token.text in self.macros or (token.text, position) in self.out_parameters:
                    yield self.follow_path(argument)[0]
            for word in self.macros.get(token.text, []):
                yield self.follow_path([word._replace(line=token.line)])[0]

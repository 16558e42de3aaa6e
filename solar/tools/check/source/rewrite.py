"""A vertex or fragment shader, rewritten to output its own variables.

After each statement that sets a variable, it gains one that offers the value to be kept.
That needs only the statements and the declarations: expressions are left as they are.
"""

import re
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager

from .declarations import NUMERIC, Variable, declared, shape_of, skip_qualifiers
from .functions import all_functions, starts_function
from .outputs import FRAGMENT_MAIN, TARGETS, VERTEX_MAIN, Slot, count_turn, helpers, store
from .scope import Scope
from .tokens import Token, arguments_at, closing, find, split, text_of, tokenize, version, words

RENAMED = re.compile(r"\b(?:gl_(FragCoord|FragColor|FragData)|(main))\b")
NORMAL = re.compile(r"(?i)(^|\.)n$|norm(?!ali)|nrm")
MOST_STATEMENTS = 600  # that are rewritten, once every call is expanded. More would compile slowly.
LOOK_UP = re.compile("texture(2D|Cube|Lod|Grad)?|texelFetch")
SIDE_EFFECT = re.compile(r"\+\+|--|[(=]")  # in an index, which storing the value would work out again
REDECLARED = re.compile(r"layout[^;]*\bin\s+vec4\s+gl_FragCoord\s*;")
FRAGMENT_INPUTS = {"gl_FragCoord": "vec4", "gl_FrontFacing": "bool", "gl_PointCoord": "vec2"}
VERTEX_INPUTS = {"gl_VertexID": "int", "gl_InstanceID": "int"}
ONLY_IF_NAMED = "gl_PointCoord", "gl_InstanceID"
INPUT = {"in", "varying", "attribute"}
NO_FUNCTION = Variable("", "void")


def functions_too_costly(code: str) -> set[str]:
    """A compiler copies a function into each of its calls. Those nearest to main() are kept."""
    copies = Counter(["main"])
    statements = 0
    left_out = set()
    for function in reversed(all_functions(code)):
        name = function.name.text
        body = code[function.body : function.end]
        statements += copies[name] * body.count(";")
        if statements > MOST_STATEMENTS and name != "main":
            left_out.add(name)
        for called in words(body):
            copies[called] += copies[name] if called != name else 0
    return left_out


class Rewriter:
    """`code` has no comments and no #if. `given` names its inputs. `is_whole` keeps costly functions."""

    def __init__(self, code: str, given: list[str], is_vertex: bool, is_whole: bool) -> None:
        self.code = code
        self.edited = list(code)  # each character, with any text that has been inserted after it
        self.tokens = tokenize(code)
        self.index = 0  # of the next token
        self.own_words = words(code)
        self.given = given
        self.is_vertex = is_vertex
        self.is_modern = version(code) >= 130
        self.left_out = set() if is_whole else functions_too_costly(code)
        self.scope = Scope(code)
        self.function = NO_FUNCTION  # the name and return type of the one being read
        self.block = 0  # the loop or the function that is being read, by the index of its first token
        self.slots: list[Slot] = []
        self.variables: dict[tuple[str, str], int] = {}  # their numbers, by name and function

    def rewrite(self) -> tuple[str, list[Slot]]:
        """The new shader and its slots.

        Raises IndexError if the statements cannot be told apart, as may happen with macros.
        """
        at_start = ""  # statements that store the inputs
        inputs = VERTEX_INPUTS if self.is_modern else {}
        for name, type_name in (inputs if self.is_vertex else FRAGMENT_INPUTS).items():
            if name not in ONLY_IF_NAMED or name in self.own_words:
                at_start += self.storing(Variable(name, type_name), "input")
        while self.index < len(self.tokens):
            if starts_function(self.tokens, self.index):
                self.function_definition()
            else:
                at_start += self.global_statement(self.take_through(";"))
        return self.with_our_parts(at_start), self.slots

    def with_our_parts(self, at_start: str) -> str:
        first = self.tokens[0].start  # #version and #extension have to stay above our declarations
        head = renamed(self.code[:first]) + "".join(REDECLARED.findall(self.code))
        if self.is_modern or version(self.code) == 100:
            head += "precision highp float;"

        target = "gl_FragData"
        if self.is_modern and not self.is_vertex:
            target = "probe_target"
            head += f"out vec4 probe_target[{TARGETS}];"
        body = REDECLARED.sub("", "".join(self.edited[first:]))
        main = VERTEX_MAIN if self.is_vertex else FRAGMENT_MAIN
        main = main.format(at_start=renamed(at_start), target=target)
        return head + helpers(self.is_modern) + renamed(body) + main

    def add_slot(self, name: str, kind: str, type_name: str, line: int) -> Slot:
        function = self.function.name
        owner = "" if kind == "output" else function
        variable = self.variables.setdefault((name, owner), -1 - len(self.variables))
        site = self.slots[-1].sites.stop if self.slots else 1
        slot = Slot(name, kind, type_name, line, function, self.block, site, variable, *shape_of(type_name))
        self.slots.append(slot)
        return slot

    def insert(self, position: int, text: str) -> None:
        self.edited[position - 1] += text

    def storing(self, variable: Variable, kind: str = "variable") -> str:
        """Statements that store each scalar, vector and matrix in a variable."""
        if "out" in variable.qualifiers:
            kind = "output"
        stores = ""
        for part in self.scope.parts(variable):
            if NUMERIC.fullmatch(part.type):
                stores += store(self.add_slot(part.name, kind, part.type, part.line))
        return stores

    def storing_changes(self, tokens: list[Token], but_not: list[Variable]) -> str:
        """Statements that store what an expression changes."""
        names = {variable.name for variable in but_not}
        changed = {variable.name: variable for variable in self.scope.targets(tokens)}
        stores = ""
        for name, variable in changed.items():
            if name.partition("[")[0] not in names and not SIDE_EFFECT.search(name):
                stores += self.storing(variable)
        return stores

    def store_within(self, expression: list[Token], but_not: list[Variable], is_condition: bool) -> None:
        """In the brackets of an `if` or a loop there is no room for statements, so commas join them."""
        stores = self.storing_changes(expression, but_not).replace(";", ",")
        if stores and is_condition:
            self.insert(expression[0].start, "(probe_condition = (")
            self.insert(expression[-1].end, f"), {stores} probe_condition)")
        elif stores:
            self.insert(expression[-1].end, f", {stores.rstrip(',')}")

    @contextmanager
    def inner_scope(self, has_turns: bool) -> Iterator[None]:
        outer = self.scope.variables, self.block
        self.scope.variables = self.scope.variables.new_child()
        if has_turns:
            self.block = self.index
        yield
        self.scope.variables, self.block = outer

    def peek(self) -> Token:
        return self.tokens[self.index]

    def take_through(self, ending: str) -> list[Token]:
        """The tokens before the next `ending`, which is passed too."""
        start = self.index
        self.index = find(self.tokens, start, ending) + 1
        if self.index > len(self.tokens):
            raise IndexError(f"no {ending} follows")
        return self.tokens[start : self.index - 1]

    def take_brackets(self) -> list[Token]:
        start = self.index
        self.index = closing(self.tokens, start) + 1
        return self.tokens[start + 1 : self.index - 1]

    @property
    def end_of_last(self) -> int:
        return self.tokens[self.index - 1].end

    # Outside functions

    def global_statement(self, tokens: list[Token]) -> str:
        """Returns statements that store the variables which have a value from the start."""
        stores = ""
        for variable in self.scope.declare(tokens):
            if variable.is_initialised and "uniform" not in variable.qualifiers:
                stores += self.storing(variable)
            elif INPUT.intersection(variable.qualifiers) and self.is_fed(variable):
                stores += self.storing(variable, "input")
            elif "out" in variable.qualifiers and not self.is_vertex:  # it becomes a plain variable
                for position in range(tokens[0].start, tokens[skip_qualifiers(tokens)].start):
                    self.edited[position] = ""
        return stores

    def is_fed(self, variable: Variable) -> bool:
        """To read an input that the stage before does not have would stop the program from linking."""
        is_read = self.own_words.count(variable.name) > 1 and not self.is_vertex
        return not variable.name.startswith("gl_") and (is_read or variable.name in self.given)

    def function_definition(self) -> None:
        start = self.index
        self.index = find(self.tokens, start, "(")
        (self.function,) = declared(self.tokens[start : self.index]) or [Variable("?", "void")]
        if self.function.name in self.left_out:
            self.index = closing(self.tokens, find(self.tokens, self.index, "{")) + 1
        else:
            self.function_body()
        self.function = NO_FUNCTION

    def function_body(self) -> None:
        with self.inner_scope(has_turns=True):
            stores = count_turn(self.block)
            for declaration in split(self.take_brackets(), ","):
                for parameter in declared(declaration):
                    # An `out` parameter is not an output of the shader.
                    self.scope.variables[parameter.name] = parameter._replace(qualifiers=())
                    if "out" not in parameter.qualifiers:
                        stores += self.storing(parameter)
            self.insert(self.peek().end, stores)
            self.statement()

    # Inside functions

    def statement(self) -> None:
        word = self.peek().text
        if word in ("{", "if", "for", "while", "do", "switch"):
            self.index += 1
            with self.inner_scope(has_turns=word in ("for", "while", "do")):
                self.compound_statement(word)
        elif word in ("case", "default"):
            self.take_through(":")
        else:
            self.simple_statement(self.take_through(";"))

    def compound_statement(self, word: str) -> None:
        if word == "{":
            while self.peek().text != "}":
                self.statement()
            self.index += 1
        elif word == "for":
            start, *others = split(self.take_brackets(), ";")
            counters = self.scope.declare(start)
            for expression in start, *others[1:]:
                self.store_within(expression, but_not=counters, is_condition=False)
            self.body(count_turn(self.block) + "".join(map(self.storing, counters)))
        elif word == "do":
            self.body(count_turn(self.block))
            self.take_through(";")
        elif word == "switch":
            self.take_brackets()
            self.statement()
        else:
            condition = self.take_brackets()
            self.store_within(condition, but_not=[], is_condition=True)
            self.watch_calls(condition)
            self.body(count_turn(self.block) if word == "while" else "")
            if word == "if" and self.peek().text == "else":
                self.index += 1
                self.body()

    def body(self, first: str = "") -> None:
        """It gets braces, since it may have none, and one statement may become several."""
        self.insert(self.peek().start, f"{{ {first} ")
        self.statement()
        self.insert(self.end_of_last, " }")

    def simple_statement(self, tokens: list[Token]) -> None:
        if not tokens:
            return
        first = tokens[0]
        self.watch_calls(tokens)
        if first.text == "discard":
            note = f"if (probe_status.w == 0.0) probe_status.w = {first.line}.0;"
            self.insert(first.start, f"{note} if (probe_mode == 0) ")
        elif first.text == "return":
            self.return_statement(first)
        else:
            variables = [each for each in self.scope.declare(tokens) if each.is_initialised]
            stores = "".join(map(self.storing, variables))
            self.insert(self.end_of_last, stores + self.storing_changes(tokens, but_not=variables))

    def return_statement(self, keyword: Token) -> None:
        """Its value is stored as a variable that has the function's name."""
        result = self.function._replace(line=keyword.line)
        if result.length is None and result.type != "void":
            self.insert(keyword.start, f"{{ {result.type} probe_")  # `return` becomes `probe_return =`
            self.insert(keyword.end, " =")
            stores = f"{{ {result.type} {result.name} = probe_return; {self.storing(result, 'return')} }}"
            self.insert(self.end_of_last, f" {stores} return probe_return; }}")

    def watch_calls(self, tokens: list[Token]) -> None:
        """Wrap the base of each pow(), each normal that goes into a dot(), and each look-up in a texture."""
        if any(token.text == "const" for token in tokens):
            return
        for index, token in enumerate(tokens):
            arguments = arguments_at(tokens, index)
            if not arguments:
                continue
            if token.text == "pow":
                self.wrap(arguments[0], "probe_base", "pow base")
            elif token.text == "dot" and len(set(map(text_of, arguments))) == 2:  # dot(a, a) is no cosine
                for each in arguments:
                    if self.scope.type_of(each) == "vec3" and NORMAL.search(text_of(each)):
                        self.wrap(each, "probe_normal", "normal")
            elif LOOK_UP.fullmatch(token.text):
                self.watch_look_up(token, arguments)

    def watch_look_up(self, function: Token, arguments: list[list[Token]]) -> None:
        sampler = self.scope.type_of(arguments[0])
        if "sampler" in sampler:
            self.wrap(arguments[1], "probe_pass", "coordinates", "vec2" if sampler.endswith("2D") else "vec3")
            name = f"{function.text}({text_of(arguments[0])})"
            slot = self.add_slot(name, "texture", "float" if "Shadow" in sampler else "vec4", function.line)
            self.insert(function.start, f"probe_pass({slot.numbers()}, ")
            self.insert(arguments[-1][-1].end, ")")

    def wrap(self, expression: list[Token], function: str, kind: str, type_name: str = "float") -> None:
        text = " ".join(self.code[expression[0].start : expression[-1].end].split())
        slot = self.add_slot(kind if kind == "coordinates" else text, kind, type_name, expression[0].line)
        self.insert(expression[0].start, f"{function}({slot.numbers()}, ")
        self.insert(expression[-1].end, ")")


def renamed(code: str) -> str:
    """The shader's main(), its outputs and its gl_FragCoord become ours."""
    return RENAMED.sub(r"probe_\1\2", code)

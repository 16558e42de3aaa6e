"""The GLSL that a rewritten shader gains: an array of numbers, and a main() that writes a page of them."""

import itertools
import math
from dataclasses import dataclass, field

from .declarations import Variable, shape_of

TARGETS = 8  # OpenGL 3.3 promises this many colour attachments
PAGE = 4 * TARGETS  # numbers that one draw can write

# The array opens with these. Each value then has a count of the times that it was set, and its numbers.
HAS_RUN = 0
FIRST_NOT_FINITE = 1  # the offset of the first value that was NaN or infinite
DISCARDED_AT = 2  # a line
HEADER = 3

# Every name here starts with probe_, so that none can meet one of the shader's own, or its macros.
HELPERS = """
uniform int probe_page;
uniform bool probe_keeps_discarded;
uniform vec4 probe_shift;  // from the probe's small framebuffer to the program's
float probe_data[{size}];
bool probe_condition;
vec4 probe_FragCoord;
vec4 probe_FragColor;
vec4 probe_FragData[8];

float probe_watch(float probe_x, float probe_offset) {{
    if (probe_data[{first_not_finite}] == 0.0 && ({is_not_finite}))
        probe_data[{first_not_finite}] = probe_offset;
    return probe_x;
}}
float probe_least(float probe_x) {{ return probe_x; }}
float probe_least(vec2 probe_x) {{ return min(probe_x[0], probe_x[1]); }}
float probe_least(vec3 probe_x) {{ return min(probe_least(vec2(probe_x)), probe_x[2]); }}
float probe_least(vec4 probe_x) {{ return min(probe_least(vec3(probe_x)), probe_x[3]); }}
"""
NOT_FINITE = "isnan(probe_x) || isinf(probe_x)"
NOT_FINITE_BEFORE_130 = "probe_x != probe_x || abs(probe_x) > 3.4e38"

# Each of these gives back its argument, and keeps the worst that it has seen.
POW_BASE = """{type} probe_{offset}({type} probe_x) {{
    probe_data[{offset}] += 1.0;
    probe_data[{offset} + 1] = min(probe_data[{offset} + 1], probe_least(probe_x));
    return probe_x;
}}"""
NORMAL_LENGTH = """vec3 probe_{offset}(vec3 probe_x) {{
    if (probe_data[{offset}] == 0.0 || abs(length(probe_x) - 1.0) > abs(probe_data[{offset} + 1] - 1.0))
        probe_data[{offset} + 1] = length(probe_x);
    probe_data[{offset}] += 1.0;
    return probe_x;
}}"""


@dataclass(frozen=True)
class Slot:
    """The place in the array of one value: a variable on one line."""

    name: str
    kind: str  # input, variable, return or output; or else `pow base` or `normal length`
    type: str
    line: int
    function: str  # the one that the line is in
    offset: int

    @property
    def shape(self) -> tuple[int, ...]:
        return shape_of(self.type) or ()

    @property
    def is_value(self) -> bool:
        return self.kind in ("input", "variable", "return", "output")

    @property
    def end(self) -> int:
        return self.offset + 1 + math.prod(self.shape)


@dataclass
class Outputs:
    slots: list[Slot] = field(default_factory=list)
    functions: list[str] = field(default_factory=list)

    @property
    def size(self) -> int:
        return max((slot.end for slot in self.slots), default=HEADER)

    def add(self, variable: Variable, kind: str, function: str, offset: int | None = None) -> Slot:
        slot = Slot(variable.name, kind, variable.type, variable.line, function, offset or self.size)
        self.slots.append(slot)
        return slot

    def add_pow_base(self, base: Variable, function: str) -> str:
        """Returns the name of a function to wrap round the base."""
        offset = self.add(base, "pow base", function).offset
        for name in "float", "vec2", "vec3", "vec4":
            self.functions.append(POW_BASE.format(type=name, offset=offset))
        return f"probe_{offset}"

    def add_normal_length(self, normal: Variable, function: str) -> str:
        """Returns the name of a function to wrap round the normal."""
        offset = self.add(normal, "normal length", function).offset
        self.functions.append(NORMAL_LENGTH.format(offset=offset))
        return f"probe_{offset}"

    def before(self, has_isnan: bool) -> str:
        """What goes above the shader's own code."""
        test = NOT_FINITE if has_isnan else NOT_FINITE_BEFORE_130
        helpers = HELPERS.format(size=self.size, first_not_finite=FIRST_NOT_FINITE, is_not_finite=test)
        return "\n".join([helpers, *self.functions, ""])

    def after(self, at_start: str, has_own_outputs: bool) -> str:
        """The new main(). The shader's own has become probe_main()."""
        target = "probe_target" if has_own_outputs else "gl_FragData"
        lines = [f"out vec4 probe_target[{TARGETS}];" if has_own_outputs else "", "void main() {"]
        lines += [f"probe_data[{index}] = 0.0;" for index in range(self.size)]
        lines += [f"probe_data[{HAS_RUN}] = 1.0;", "probe_FragCoord = gl_FragCoord + probe_shift;"]
        lines += [at_start, "probe_main();"]
        for start in range(0, self.size, 4):
            page, within = divmod(start, PAGE)
            four = ", ".join(f"probe_data[{min(index, self.size - 1)}]" for index in range(start, start + 4))
            lines.append(f"if (probe_page >= {page}) {target}[{within // 4}] = vec4({four});")
        return "\n".join([*lines, "}"])


def store(slot: Slot, expression: str) -> str:
    """An expression that puts a value in its slot. A matrix goes column by column."""
    assignments = [f"probe_data[{slot.offset}] += 1.0"]
    for position, indices in enumerate(itertools.product(*map(range, slot.shape)), slot.offset + 1):
        component = expression + "".join(f"[{index}]" for index in indices)
        assignments.append(f"probe_data[{position}] = probe_watch(float({component}), {slot.offset}.0)")
    return ", ".join(assignments)

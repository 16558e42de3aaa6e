"""The GLSL that a rewritten shader gains.

Each place that sets a value is a *site*, and has a number. A uniform says which site to keep, so one
copy of a shader serves for all of its values, and a large shader still compiles quickly.
"""

from typing import NamedTuple

from .declarations import shape_of

# A run gives three vectors. The first is the value, and these are the places of the other numbers.
TARGETS = 3
COUNT = 4  # how often the value was set
DRAW_NUMBER = 5  # it is 0 if the shader did not run
NOT_FINITE = 6  # the first site that had NaN or infinity
DISCARDED_AT = 7  # a line, if no value is asked for
TURN = 7  # in which the value was set, if one is
NEGATIVE_BASE = 8  # the first site at which pow had one. The next number is that base.
NOT_UNIT = 10  # the first site at which a normal's length was far from 1. The next number is that length.

# Every name here starts with probe_, so that none can meet one of the shader's own, or its macros.
HELPERS = """
uniform vec4 probe_ask;  // a site or a variable; how often to keep it; a site whose warning ends it; the draw
uniform vec4 probe_shift;  // from the probe's small framebuffer to the program's
uniform int probe_mode;  // a vertex shader gives that one of the three. With 1, no fragment is discarded.
uniform float probe_block;  // the loop or the function whose turns are counted
float probe_turn = 0.0;
vec4 probe_value = vec4(0.0);
vec4 probe_status = vec4(0.0);
vec4 probe_warnings = vec4(0.0);
bool probe_condition;
vec4 probe_FragCoord;
vec4 probe_FragColor;
vec4 probe_FragData[8];
// This has no branch. With one at every site, Mesa takes half a minute to compile a large shader.
bool probe_keep(vec2 probe_site, vec4 probe_x) {{
    bool probe_is_wanted = probe_site.x == probe_ask.x || probe_site.y == probe_ask.x;
    bool probe_is_kept = probe_is_wanted && probe_status.x < probe_ask.y && probe_status.z != probe_ask.z
        && probe_warnings.x != probe_ask.z && probe_warnings.z != probe_ask.z;
    probe_value = {choice};
    probe_status.x += float(probe_is_kept);
    probe_status.w = mix(probe_status.w, probe_turn, float(probe_is_kept));
    float probe_size = dot(abs(probe_x), vec4(0.25));
    bvec2 probe_is_bad = bvec2({not_finite});
    probe_status.z += probe_site.x * float(probe_status.z == 0.0 && (probe_is_bad.x || probe_is_bad.y));
    return true;
}}
vec3 probe_normal(vec2 probe_site, vec3 probe_x) {{
    if (probe_warnings.z == 0.0 && abs(length(probe_x) - 1.0) > 0.1)  // more than interpolation does
        probe_warnings.zw = vec2(probe_site.x, length(probe_x));
    return probe_x;
}}
"""
SINCE_130 = {
    "choice": "mix(probe_value, probe_x, bvec4(probe_is_kept))",
    "not_finite": "isnan(probe_size), isinf(probe_size)",
}
BEFORE_130 = {
    "choice": "probe_is_kept ? probe_x : probe_value",
    "not_finite": "probe_size != probe_size, probe_size > 3.4e38",
}

# These give back their argument, so they can go round a part of an expression.
WRAPPERS = """
{type} probe_pass(vec2 probe_site, {type} probe_x) {{
    probe_keep(probe_site, {four});
    return probe_x;
}}
{type} probe_base(vec2 probe_site, {type} probe_x) {{
    vec2 probe_least = min({four}.xy, {four}.zw);
    if (probe_warnings.x == 0.0 && min(probe_least.x, probe_least.y) < 0.0)
        probe_warnings.xy = vec2(probe_site.x, min(probe_least.x, probe_least.y));
    return probe_x;
}}
"""
WRAPPED_TYPES = ["float", "vec2", "vec3", "vec4", "int", "ivec2", "ivec3", "ivec4"]

# The shader's own main() has become probe_main().
FRAGMENT_MAIN = """
void main() {{
    probe_FragCoord = gl_FragCoord + probe_shift;
    probe_status.y = probe_ask.w;
    {at_start}
    probe_main();
    {target}[0] = probe_value;
    {target}[1] = probe_status;
    {target}[2] = probe_warnings;
}}"""
VERTEX_MAIN = """
void main() {{
    {at_start}
    probe_main();
    gl_Position = probe_mode == 0 ? probe_value : probe_mode == 1 ? probe_status : probe_warnings;
}}"""


class Slot(NamedTuple):
    """A variable on one line. A matrix has a site for each column."""

    name: str
    kind: str  # input, variable, return, output, coordinates or texture; or else `pow base` or `normal`
    type: str
    line: int
    function: str  # the one that the line is in
    block: int  # the number of its innermost loop, or else of its function
    site: int
    variable: int  # below 0. All the slots of one variable share it.
    columns: int
    rows: int

    @property
    def is_value(self) -> bool:
        """The others are watched only for a warning."""
        return self.kind not in ("pow base", "normal")

    @property
    def sites(self) -> range:
        return range(self.site, self.site + self.columns)

    def numbers(self, column: int = 0) -> str:
        """As the helpers take them."""
        return f"vec2({self.site + column}, {self.variable})"


def helpers(is_modern: bool) -> str:
    text = HELPERS.format_map(SINCE_130 if is_modern else BEFORE_130)
    for name in [*WRAPPED_TYPES, "uvec4"] if is_modern else WRAPPED_TYPES:
        text += WRAPPERS.format(type=name, four=as_vec4("probe_x", name))
    return text


def as_vec4(expression: str, type_name: str) -> str:
    _, rows = shape_of(type_name)
    return f"vec4({expression}{', 0.0' * (4 - rows)})"


def count_turn(block: int) -> str:
    return f"probe_turn += float(probe_block == {block}.0);"


def store(slot: Slot) -> str:
    """Statements that offer its value to be kept."""
    statements = ""
    for column in range(slot.columns):
        part = f"{slot.name}[{column}]" if slot.columns > 1 else slot.name
        statements += f"probe_keep({slot.numbers(column)}, {as_vec4(part, slot.type)});"
    return statements

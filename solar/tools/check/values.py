"""The uniforms that do get there: could the matrices and colours be what was meant?"""

from collections.abc import Iterator

import numpy as np

from .calls import Place
from .geometry import in_frustum
from .lab import NO_TESTS, Draw, clip_now, fragments_with, matters, sketch
from .record import Finding
from .state import Array
from .uniforms import SHAPES, Uniform, found, lost, ones, trying, uniforms_of

TRANSPOSE = "Change the `transpose` argument of the glUniformMatrix call."


def examine(draw: Draw) -> Iterator[Finding]:
    for uniform in uniforms_of(draw.program):
        if uniform.place and uniform.type in SHAPES:
            yield from bad_value(draw, uniform, uniform.value(), uniform.place)


def bad_value(draw: Draw, uniform: Uniform, value: Array, place: Place) -> Iterator[Finding]:
    name = f"`{uniform.name}`"
    if not np.isfinite(value).all():
        fix = "Look for a division by 0: near at 0 or at far, an eye on its target, or up along the view."
        if matters(draw, trying(ones(uniform))):
            yield found(place, f"{name} holds NaN or infinity.", fix, 6)
        return
    if value.shape == (4, 4) and draw.clip is not None:
        yield from transposed(draw, uniform, value, place)
    elif value.shape == (3, 3) and value[2, :2].any() and (value[:, 2] == (0, 0, 1)).all():
        yield from flat_transposed(draw, uniform, value, place)
    elif is_out_of_255(value) and not draw.target:
        yield from burnt_out(draw, uniform, value, place)
    if value.ndim == 2 and not draw.fragments and np.linalg.matrix_rank(value) < len(value):
        fix = "Look for a scale of 0, a near plane of 0, an array of integers, or * where @ is meant."
        what = "is singular: it flattens space" if value.any() else "is all zeros"
        if draw.inside or not value.any() or not value[3:].any() or not value[:2, :3].any(axis=1).all():
            yield lost(place, f"{name} {what}. It is {(value.round(3) + 0).tolist()}.", fix, 5)
    elif value.ndim == 2 and not value.any() and not sketch(draw).paint.any():
        with trying(ones(uniform)):
            if sketch(draw).paint.any():
                yield found(place, f"{name} is all zeros, and the draw is black.", "Give it a value.", 8)


def is_out_of_255(value: Array) -> bool:
    return value.shape in ((3,), (4,)) and 32 <= value.max() <= 255 and not (value % 1).any()


def is_affine(matrix: Array) -> bool:
    return bool(np.abs(matrix[3] - (0, 0, 0, 1)).max() < 1e-6)


def is_perspective(matrix: Array) -> bool:
    """Both z and w come from the distance, so their rows are parallel."""
    z, w = matrix[2, :3], matrix[3, :3]
    return bool(w.any() and np.abs(z * (w @ w) - w * (z @ w)).max() <= 1e-4 * (w @ w) * np.abs(z).max())


def is_lens(matrix: Array) -> bool:
    """A perspective in which z grows a little faster than w, as it does if far is well past near."""
    z, w = matrix[2, :3], matrix[3, :3]
    return is_perspective(matrix) and bool(0.999 < z @ w / (w @ w) < 1.3)


def is_bare_lens(matrix: Array) -> bool:
    """A perspective with nothing multiplied into it."""
    return bool((matrix[3] == (0, 0, -1, 0)).all())


def transposed(draw: Draw, uniform: Uniform, given: Array, place: Place) -> Iterator[Finding]:
    if (is_affine(given) and is_affine(given.T)) or (side := side_of(draw, uniform)) is None:
        return
    matrix, others = given.T if side == "right" else given, [each.value() for each in siblings(uniform)]
    if is_bare_lens(matrix):
        yield from projection(draw, uniform, matrix, place)
    if is_affine(matrix) or is_bare_lens(matrix):
        return
    alone = all(is_affine(other) or is_affine(other.T) for other in others)  # it may be a simple projection
    moved = is_affine(matrix.T) and not (alone and is_perspective(matrix))
    projects = is_perspective(matrix.T) and (not is_perspective(matrix) or is_bare_lens(matrix.T))
    if moved or projects or not draw.fragments:
        with trying({uniform: given.T}):
            inside, fragments = in_frustum(clip_now(draw)).sum(), fragments_with(draw, NO_TESTS)
        row = ", ".join(f"{number:z.3g}" for number in matrix[3])
        message = f"`{uniform.name}` is transposed: w is made from ({row}), which belongs in the last column."
        message += f" The other way round, {inside} corners are in the frustum."
        if moved or projects:
            yield found(place, message, TRANSPOSE, 4)
        elif fragments and (is_affine(matrix.T) or is_lens(matrix.T) > is_lens(matrix)):
            yield lost(place, message, TRANSPOSE, 4)


sides: dict[Uniform, str | None] = {}


def side_of(draw: Draw, uniform: Uniform) -> str | None:
    """Of the vector. Give the shader a translation: if it multiplies from the right, w will change."""
    if uniform not in sides:
        plain, move = ones(uniform, *siblings(uniform)), np.identity(4)
        move[:3, 3] = 1, 2, 3
        with trying(plain):
            before = clip_now(draw)
            with trying({uniform: move}):
                after = clip_now(draw)
        if before.shape != after.shape or np.array_equal(before, after):
            return None
        sides[uniform] = "left" if np.allclose(before[..., 3], after[..., 3]) else "right"
    return sides[uniform]


def projection(draw: Draw, uniform: Uniform, matrix: Array, place: Place) -> Iterator[Finding]:
    """After a projection, z is a straight-line function of w. If it is not, something came after it."""
    if matrix[0, 0] < 0 and matrix[1, 1] < 0:
        message = f"`{uniform.name}` turns the picture upside down: 1 / tan(fov / 2) is {matrix[1, 1]:.3g}."
        yield found(place, message, "Is the field of view in degrees, where radians are wanted?", 6)

    if matrix[1, 1] > 50 and not in_frustum(clip_now(draw)).any():
        angle = np.degrees(2 * np.arctan(1 / matrix[1, 1]))
        message = f"`{uniform.name}` has a field of view of {angle:.2g}°, and no vertex is inside it."
        yield found(place, message, "Is it given in radians, where degrees are wanted?", 6, symptom=True)

    def is_last(clip: Array) -> bool:
        return np.allclose(clip[..., 2], matrix[2, 3] - matrix[2, 2] * clip[..., 3], rtol=1e-3, atol=1e-3)

    for other in siblings(uniform) if draw.clip is not None and not is_last(draw.clip) else ():
        with trying({uniform: other.value(), other: uniform.value()}):
            mended = is_last(clip_now(draw))
        if mended and is_affine(other.value()):
            message = f"The shader applies `{other.name}` after `{uniform.name}`: a projection must be last."
            yield found(place, message, "The order is projection * view * model * position.", 6)


def flat_transposed(draw: Draw, uniform: Uniform, matrix: Array, place: Place) -> Iterator[Finding]:
    """A mat3 for the plane, whose translation has ended up where the shader ignores it."""
    without = np.vstack([matrix[:2], (0, 0, 1)])
    if not matters(draw, trying({uniform: without})) and matters(draw, trying({uniform: matrix.T})):
        message = f"`{uniform.name}` is transposed: its last row, {matrix[2].round(3).tolist()}, is ignored."
        yield found(place, message, TRANSPOSE, 4)


def burnt_out(draw: Draw, uniform: Uniform, colour: Array, place: Place) -> Iterator[Finding]:
    before = sketch(draw).paint
    with trying({uniform: colour / 255}):
        after = sketch(draw).paint
    if len(before) == len(after) > 0:
        burnt = [np.isin(paint, (0, 255)).all(axis=1).mean() for paint in (before, after)]
        if burnt[0] > 0.9 and burnt[1] < 0.5:
            message = f"`{uniform.name}` is {colour.tolist()}, which burns out. Divided by 255, it does not."
            yield found(place, message, "Colours run from 0 to 1.", 1)


def siblings(uniform: Uniform) -> list[Uniform]:
    return [each for each in uniforms_of(uniform.program) if each.type == uniform.type and each != uniform]

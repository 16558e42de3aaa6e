"""The matrices that do get there: could they be what was meant?"""

from collections.abc import Iterator
from functools import partial

import numpy as np

from ..experiments.draws import NO_CULLING, NO_TESTS, changes_picture, fragments_with
from ..experiments.queries import positions
from ..experiments.uniforms import Uniform, ones, uniforms_of, with_values
from ..watching.calls import Array
from .evidence import CheckedDraw
from .findings import Finding, loss

finding = partial(Finding, "uniforms")
TRANSPOSE = "Change the `transpose` argument of the glUniformMatrix call."
FLATTENING = "Look for a scale of 0, a near plane of 0, an array of integers, or * where @ is meant."
MOST_MATRICES = 8  # of one program; a longer list is of bones or instances
Matrices = dict[Uniform, Array]
on_the_left: dict[Uniform, bool] = {}  # whether the shader writes `matrix * vector`


def examine(draw: CheckedDraw) -> Iterator[Finding]:
    matrices: Matrices = {}
    for uniform in uniforms_of(draw.program):
        if uniform.type.suffix != "f" or not uniform.is_set:
            continue
        value = uniform.value()
        if np.isfinite(value).all():
            if uniform.is_matrix and len(matrices) < MOST_MATRICES:
                matrices[uniform] = value
        elif changes_picture(draw, with_values(ones(uniform))):
            fix = "Look for a division by 0: near at 0 or at far, an eye on its target, or up along the view."
            yield finding(uniform.place, f"`{uniform.name}` holds NaN or infinity.", fix, 6)

    in_space = {each: matrix for each, matrix in matrices.items() if matrix.shape == (4, 4)}
    for uniform, matrix in matrices.items():
        if not matrix.any() and not draw.fragments and changes_picture(draw, with_values(ones(uniform))):
            fix = "Start from np.identity(4), not np.zeros. Look for * where @ is meant, too."
            yield loss("uniforms", uniform.place, f"`{uniform.name}` is all zeros.", fix, 5)
    as_used = {each: as_multiplied(draw, each, in_space) for each in in_space}
    yield from transposed(draw, in_space, as_used)
    for uniform, matrix in matrices.items():
        if matrix.shape == (3, 3):
            yield from transposed_in_the_plane(draw, uniform, matrix)
        elif uniform in as_used and is_bare_perspective(as_used[uniform]):
            yield from projection_not_last(draw, uniform, as_used[uniform], in_space)
    if not draw.fragments:
        for uniform, matrix in in_space.items():
            yield from singular(draw, uniform, matrix)


def is_affine(matrix: Array) -> bool:
    return bool(np.abs(matrix[3] - (0, 0, 0, 1)).max() < 1e-6)


def is_perspective(matrix: Array) -> bool:
    """Both z and w come from the distance, so their rows are parallel."""
    z = matrix[2, :3]
    w = matrix[3, :3]
    return bool(w.any() and np.linalg.norm(np.cross(z, w)) <= 1e-4 * np.linalg.norm(z) * np.linalg.norm(w))


def is_usual_perspective(matrix: Array) -> bool:
    """One in which z grows a little faster than w, as it does if far is well past near."""
    z = matrix[2, :3]
    w = matrix[3, :3]
    return is_perspective(matrix) and bool(0.999 < z @ w / (w @ w) < 1.3)


def is_bare_perspective(matrix: Array) -> bool:
    """One with nothing multiplied into it."""
    return bool((matrix[3] == (0, 0, -1, 0)).all())


def as_multiplied(draw: CheckedDraw, uniform: Uniform, matrices: Matrices) -> Array:
    """The matrix that column vectors meet: a shader that writes `vector * matrix` meets the transpose.

    A translation, the right way round, moves every vertex alike. If neither way does, this is the identity.
    """
    matrix = matrices[uniform]
    if is_affine(matrix) and is_affine(matrix.T):  # it makes no difference to the rules
        return matrix
    if uniform not in on_the_left:
        translation = np.identity(4)
        translation[:3, 3] = 1, 2, 3
        with with_values(ones(*matrices)):
            if moves_all_alike(draw, uniform, translation):
                on_the_left[uniform] = True
            elif moves_all_alike(draw, uniform, translation.T):
                on_the_left[uniform] = False
            else:
                return np.identity(4)
    return matrix if on_the_left[uniform] else matrix.T


def moves_all_alike(draw: CheckedDraw, uniform: Uniform, matrix: Array) -> bool:
    before = positions(draw)
    with with_values({uniform: matrix}):
        after = positions(draw)
    if before.shape != after.shape or np.array_equal(before, after):
        return False
    moves = (after - before).reshape(-1, 4)
    return bool(np.ptp(moves, axis=0).max() <= 1e-4 * np.abs(after).max())


def looks_transposed(matrix: Array, is_only_projection: bool) -> bool:
    """Its last row, which makes w, is of no usual kind, and its last column is."""
    if is_affine(matrix) or is_bare_perspective(matrix):
        return False
    if is_affine(matrix.T):
        return not (is_only_projection and is_perspective(matrix))  # as when w = 1 + z / d
    if is_bare_perspective(matrix.T):
        return True
    return is_perspective(matrix.T) and not is_perspective(matrix)


def transposed(draw: CheckedDraw, given: Matrices, as_used: Matrices) -> Iterator[Finding]:
    """They are often all sent the same wrong way, so all that look so are turned together."""
    suspects = []
    for uniform, matrix in as_used.items():
        others = [given[other] for other in given if other != uniform]
        is_only_projection = all(is_affine(other) or is_affine(other.T) for other in others)
        is_better_turned = is_affine(matrix.T) or is_usual_perspective(matrix.T)
        is_usual = is_affine(matrix) or is_usual_perspective(matrix) or is_bare_perspective(matrix)
        may_have_lost_the_draw = not draw.fragments and not is_usual and is_better_turned
        if looks_transposed(matrix, is_only_projection) or may_have_lost_the_draw:
            suspects.append(uniform)
    if not suspects:
        return
    with with_values({uniform: given[uniform].T for uniform in suspects}):
        fragments = fragments_with(draw, NO_TESTS | NO_CULLING)
    first = suspects[0]
    row = ", ".join(f"{number:z.3g}" for number in as_used[first][3])
    message = f"`{first.name}` is transposed: w is made from ({row}), which belongs in the last column."
    message += "".join(f" So is `{other.name}`." for other in suspects[1:])
    if fragments:
        message += f" With the transpose, there are {fragments:,} fragments."
        yield finding(first.place, message, TRANSPOSE, 4)


def transposed_in_the_plane(draw: CheckedDraw, uniform: Uniform, matrix: Array) -> Iterator[Finding]:
    """A mat3 whose translation has ended up where the shader ignores it."""
    if not matrix[2, :2].any() or (matrix[:, 2] != (0, 0, 1)).any():
        return
    without_last_row = np.vstack([matrix[:2], (0, 0, 1)])
    is_ignored = not changes_picture(draw, with_values({uniform: without_last_row}))
    if is_ignored and changes_picture(draw, with_values({uniform: matrix.T})):
        message = f"`{uniform.name}` is transposed: its last row, {matrix[2].round(3).tolist()}, is ignored."
        yield finding(uniform.place, message, TRANSPOSE, 4)


def singular(draw: CheckedDraw, uniform: Uniform, matrix: Array) -> Iterator[Finding]:
    """Flattening is fair, as for a shadow. It is blamed if the draw is in view, or has lost x, y or w."""
    loses_a_coordinate = not matrix[0, :3].any() or not matrix[1, :3].any() or not matrix[3].any()
    is_suspect = np.linalg.matrix_rank(matrix) < 4 and (draw.counts.get("inside") or loses_a_coordinate)
    if is_suspect and changes_picture(draw, with_values(ones(uniform))):
        rows = (matrix.round(3) + 0).tolist()
        message = f"`{uniform.name}` is singular: it flattens space. It is {rows}."
        yield loss("uniforms", uniform.place, message, FLATTENING, 5)


def projection_not_last(
    draw: CheckedDraw, uniform: Uniform, matrix: Array, matrices: Matrices
) -> Iterator[Finding]:
    def was_last(clip: Array) -> bool:
        """After a projection, z is a straight-line function of w."""
        return np.allclose(clip[..., 2], matrix[2, 3] - matrix[2, 2] * clip[..., 3], rtol=1e-3, atol=1e-3)

    if was_last(draw.clip):
        return
    for other, value in matrices.items():
        if other != uniform and is_affine(value):
            with with_values({uniform: value, other: matrices[uniform]}):
                swapped = positions(draw)
            if was_last(swapped):
                message = (
                    f"The shader applies `{other.name}` after `{uniform.name}`: a projection must be last."
                )
                yield finding(uniform.place, message, "The order is projection * view * model * position.", 6)

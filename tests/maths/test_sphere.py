"""The sphere mesh."""

from collections import Counter

import numpy as np
import pytest
from numpy.testing import assert_allclose

from solar.sphere import sphere

every_detail = pytest.mark.parametrize("segments", [3, 4, 5, 7, 16, 64])


def test_four_segments_make_an_octahedron():
    mesh = sphere(4)
    assert len(mesh.indices) == 8
    assert np.linalg.det(mesh.positions[mesh.indices]).sum() / 6 == pytest.approx(4 / 3)


def test_the_default_sphere_is_as_large_as_the_chapter_says():
    assert (len(sphere(64).positions), len(sphere(64).indices)) == (2145, 3968)


@pytest.mark.parametrize(
    ("point", "uv"),
    [((1, 0, 0), (0.5, 0.5)), ((0, 0, -1), (0.75, 0.5)), ((0, 0.707, 0.707), (0.25, 0.75))],
)
def test_longitude_0_is_on_x_east_is_towards_minus_z_and_v_rises_northward(point, uv):
    mesh = sphere(16)
    assert_allclose(mesh.uvs[(mesh.positions @ point).argmax()], uv)


def test_two_segments_are_too_few():
    with pytest.raises(ValueError, match="at least 3"):
        sphere(2)


@every_detail
def test_vertices_are_on_the_sphere_and_normals_point_straight_out(segments):
    mesh = sphere(segments)
    assert_allclose(np.linalg.norm(mesh.positions, axis=1), 1)
    assert_allclose(mesh.normals, mesh.positions)


@every_detail
def test_it_is_closed_with_every_edge_run_once_each_way(segments):
    """Positions are compared exactly: a crack of one bit would let the background through."""
    mesh = sphere(segments)
    triangles = [[tuple(corner) for corner in corners] for corners in mesh.positions[mesh.indices].tolist()]
    edges = Counter((corners[n - 1], corners[n]) for corners in triangles for n in range(3))
    assert all(count == 1 and edges[end, start] == 1 for (start, end), count in edges.items())


@every_detail
def test_every_triangle_has_an_area_and_winds_outward(segments):
    mesh = sphere(segments)
    a, b, c = mesh.positions[mesh.indices.T]
    assert (np.cross(b - a, c - a) * a).sum(axis=1).min() > 1e-4


@every_detail
def test_u_never_jumps_inside_a_triangle(segments):
    mesh = sphere(segments)
    assert np.ptp(mesh.uvs[mesh.indices, 0], axis=1).max() == pytest.approx(1 / segments)
    assert (mesh.uvs.min(), mesh.uvs.max()) == (0, 1)

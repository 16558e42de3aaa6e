"""The shapes, and OBJ files as programs and people write them."""

import base64
import json

import numpy as np
import pytest
from numpy.testing import assert_allclose

from solar.files.errors import BadInput
from solar.files.models import obj, read_model
from solar.files.scenes import load_scene
from solar.files.shapes import SHAPES, make_mesh
from tests import oracle
from tests.tools.rendering.test_painted_models import BLUE, GREEN, RED, flag, glb, ply

BOX = """\
mtllib missing.mtl
o Box
v 10 0 0
v 14 0 0
v 14 2 0
v 10 2 0
v 10 0 1
v 14 0 1
v 14 2 1
v 10 2 1
usemtl Grey
s off
f 4 3 2 1
f 5 6 7 8
f 1 2 6 5
f 3 4 8 7
f 2 3 7 6
f 4 1 5 8
"""


@pytest.fixture
def model(tmp_path):
    def read(text):
        (tmp_path / "model.obj").write_bytes(text if isinstance(text, bytes) else text.encode())
        return read_model(tmp_path / "model.obj").mesh

    return read


def volume(mesh):
    return np.linalg.det(mesh.positions[mesh.indices]).sum() / 6


def areas(mesh):
    a, b, c = mesh.positions[mesh.indices.T]
    return np.cross(b - a, c - a) / 2


def as_obj(mesh):
    lines = [f"v {x} {y} {z}" for x, y, z in mesh.positions]
    return "\n".join(lines + [f"f {a} {b} {c}" for a, b, c in mesh.indices + 1])


@pytest.mark.parametrize("name", SHAPES)
def test_a_shape_is_centred_fills_its_cube_and_winds_as_its_normals_point(name):
    mesh = make_mesh(name, 32)
    assert_allclose(mesh.positions.min(axis=0), -mesh.positions.max(axis=0), atol=1e-6)
    assert mesh.positions.max() == pytest.approx(1)
    assert_allclose(np.linalg.norm(mesh.normals, axis=1), 1)
    assert (np.einsum("tcx,tx->tc", mesh.normals[mesh.indices], oracle.unit(areas(mesh))) > 0.8).all()


def test_the_cube_has_its_corners_at_one_and_flat_faces():
    cube = make_mesh("cube", 0)
    assert (np.abs(cube.positions) == 1).all() and volume(cube) == pytest.approx(8)
    assert_allclose(cube.normals[cube.indices], np.repeat(areas(cube)[:, None] / 2, 3, axis=1))


def test_the_plane_faces_up_with_the_top_of_its_map_away_and_the_triangle_faces_z():
    plane = make_mesh("plane", 0)
    assert_allclose(areas(plane).sum(axis=0), (0, 4, 0))
    assert_allclose(plane.uvs, (plane.positions[:, [0, 2]] * (1, -1) + 1) / 2)
    assert_allclose(areas(make_mesh("triangle", 0)), [(0, 0, 2)])


def test_the_torus_holds_what_pappus_says():
    assert volume(make_mesh("torus", 256)) == pytest.approx(2 * np.pi * 0.7 * np.pi * 0.3**2, rel=1e-3)


def test_the_ship_has_its_nose_at_minus_z_its_fin_up_and_more_on_its_right():
    points = make_mesh("ship", 0).positions
    assert points[points[:, 2] < -0.99, 0].tolist() == [0] * (points[:, 2] < -0.99).sum()
    assert points[points[:, 1].argmax(), 2] > 0.9
    assert (points[:, 0] > 0.6).sum() > 3 * (points[:, 0] < -0.6).sum()


def test_a_model_is_centred_and_scaled_and_its_edges_stay_sharp(model):
    box = model(BOX)
    assert_allclose(np.abs(box.positions), np.tile((1, 0.5, 0.25), (24, 1)))
    assert volume(box) == pytest.approx(1)
    assert_allclose(box.normals[box.indices[:, 0]], oracle.unit(areas(box)), atol=1e-6)


@pytest.mark.parametrize(
    "save",
    [
        lambda text: "\ufeff" + text[text.index("v ") :].replace("\n", "\r\n"),
        lambda text: text.replace("\n", "\r"),
        lambda text: text.replace(" ", "\t").replace("\n", "  # why\n  "),
        lambda text: text.replace("f 5 6 ", "f 5 6 \\\n").rstrip(),
        lambda text: text.replace("v 14 2 1", "v 1.4e+01 2.0 +1 0.5 0.5 0.5"),
        lambda text: text.replace("f 5 6 7 8", "vn 0 0 9\nf 5//1 6//1 7//1 8//1\nl 1 2\nf 1 1 2"),
        lambda text: text.replace("f 5 6 7 8", "vn 0 0 0\nf 5//1 6//1 7//1 8//1") + "v 99 99 99",
        lambda text: text.replace("Box", "Boîte C:\\").encode("cp1252"),
    ],
)
def test_however_it_is_saved_it_is_the_same_model(model, save):
    clean, saved = model(BOX), model(save(BOX))
    for part in "positions", "normals", "uvs":
        assert_allclose(getattr(saved, part)[saved.indices], getattr(clean, part)[clean.indices], atol=1e-6)


def test_negative_indices_count_back_from_their_own_object(model):
    mesh = model("".join(f"o {z}\nv 0 0 {z}\nv 1 0 {z}\nv 0 1 {z}\nf -3 -2 -1\n" for z in (0, 4)))
    assert mesh.positions[mesh.indices, 2].tolist() == [[-1] * 3, [1] * 3]


def test_normals_and_uvs_that_are_given_are_kept(model):
    mesh = model("v 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0.25 0.75 0\nvn 0 3 4\nf 1/1/1 2/1/1 3/1/1")
    assert_allclose(np.hstack([mesh.uvs, mesh.normals]), [(0.25, 0.75, 0, 0.6, 0.8)] * 3)


SQUARE = "v -1 -1 0\nv 1 -1 0\nv 1 1 0\nv -1 1 0\n"


@pytest.mark.parametrize(
    "rest",
    [
        "vn 0 0 1\nf 4//1 3//1 2//1 1//1",
        "vt nan nan\nvt 0 0\nf 1/2 2/2 3/2 4/1",
        "vt -1.#IND00 1.#QNAN\nvn -nan(ind) 0 inf\nf 1/1/1 2/1/1 3/1/1 4/1/1",
        "vt 1e300 0\nvn 0 0 -1e300\nf 1/1/1 2/1/1 3/1/1 4/1/1",
        "f 1//1 2//1 3//1 4//1",
        "f 1/7/ 2/7/ 3 4//",
        "vn 0 0 1\nvn nan nan nan\nf 1//1 2//1 3//1 4//1",
        "vn 0 0 1\nf 1//0 2//1 3//1 4//1",
    ],
)
def test_an_export_with_unusable_normals_or_uvs_is_still_a_square_that_faces_z(model, rest):
    square = model(SQUARE + rest)
    assert_allclose(areas(square).sum(axis=0), (0, 0, 4))
    assert_allclose(square.normals, np.broadcast_to((0, 0, 1), square.normals.shape))
    assert ((square.uvs >= 0) & (square.uvs <= 1)).all()


@pytest.mark.parametrize("batch", [20, 25, 30])
def test_a_file_of_several_batches_keeps_its_line_numbers_and_its_negative_indices(model, monkeypatch, batch):
    monkeypatch.setattr(obj, "BATCH", batch)
    assert volume(model(BOX.replace("f 4 1 5 8", "f -5 -8 \\\n-4 -1"))) == pytest.approx(1)
    with pytest.raises(BadInput, match="line 18: 'f 4 1 5 9'"):
        model(BOX.replace("f 4 1 5 8", "f 4 1 5 9"))


def test_a_closed_model_that_faces_inwards_is_named(tmp_path):
    mirrored = BOX.replace("v 14", "v 6")
    for text, count in (BOX, 0), (mirrored, 1), (SQUARE + "f 4 3 2 1", 0):
        (tmp_path / "a.obj").write_text(text)
        assert len(read_model(tmp_path / "a.obj").shape_warnings) == count


def test_a_ball_with_no_normals_is_smooth_even_across_its_seam_and_poles(model):
    ball = model(as_obj(make_mesh("sphere", 24)))
    assert (ball.normals * ball.positions).sum(axis=1).min() > np.cos(np.radians(1))


def test_a_can_is_smooth_round_its_side_and_sharp_at_its_lid(model):
    angles = np.arange(16) * np.pi / 8
    text = "".join(f"v {np.cos(a)} {y} {-np.sin(a)}\n" for y in (-1, 1) for a in angles)
    text += "".join(f"f {n + 1} {(n + 1) % 16 + 1} {(n + 1) % 16 + 17} {n + 17}\n" for n in range(16))
    can = model(text + "f " + " ".join(map(str, range(17, 33))))
    side, lid = can.indices[:32], can.indices[32:]
    assert_allclose(can.normals[side], can.positions[side] * (1, 0, 1), atol=1e-6)
    assert_allclose(can.normals[lid], np.broadcast_to((0, 1, 0), (14, 3, 3)), atol=1e-6)


@pytest.mark.parametrize("order", ["{} {} 0", "0 {} {}", "{} 0 {}"])
@pytest.mark.parametrize("start", range(8))
def test_a_concave_face_covers_just_its_own_area(model, order, start):
    corners = np.roll([(0, 0), (3, 0), (3, 2), (2, 2), (2, 1), (1, 1), (1, 2), (0, 2)], start, axis=0)
    letter_u = model("".join(f"v {order.format(*corner)}\n" for corner in corners) + "f 1 2 3 4 5 6 7 8")
    assert np.linalg.norm(areas(letter_u), axis=1).sum() == pytest.approx(5 / 1.5**2)


@pytest.mark.parametrize(
    ("text", "says"),
    [
        ("", "no triangle"),
        ("<html>not found</html>", "no triangle"),
        (BOX.replace("f 4 1 5 8", "f 4 1 5 9"), "line 18: 'f 4 1 5 9'"),
        (BOX.replace("f 4 1 5 8", "f 0 1 5"), "line 18"),
        (BOX.replace("f 4 1 5 8", "f 4 1 five"), "line 18"),
        (BOX.replace("v 14 0 0", "v 14,5 0 0"), "line 4.*no comma"),
        (BOX.replace("v 14 0 0", "v 14 nan 0"), "line 4"),
        (BOX.replace("v 14 0 0", "v 14 0"), "line 4"),
        (BOX.encode("utf-16"), "UTF-8"),
        (BOX + "f" + " 1 2" * 501, "1,000 vertices"),
        (SQUARE + "vt 0 0\nvt 0 900000\nf 1/1 2/1 3/2", "repeats so often"),
    ],
    ids=range(11),
)
def test_a_bad_model_is_refused_with_its_line(model, text, says):
    with pytest.raises(BadInput, match=rf"model\.obj.*{says}"):
        model(text)


def test_the_limits_on_a_model(model, monkeypatch):
    monkeypatch.setattr("solar.files.models.surface.MOST_TRIANGLES", 11)
    with pytest.raises(BadInput, match="the limit is 11 triangles"):
        model(BOX)
    monkeypatch.setattr("solar.files.models.LARGEST_MODEL", 2_000_000)
    with pytest.raises(BadInput, match="2 MB"):
        model(b"#" * 2_000_001)


def test_a_misspelt_mesh_suggests_the_near_one():
    with pytest.raises(BadInput, match='Did you mean "torus"'):
        load_scene("ball", ["Ball.mesh=tourus"])


@pytest.fixture
def read(tmp_path):
    def read(files):
        """The first file is the model."""
        for name, contents in files.items():
            (tmp_path / name).write_bytes(contents if isinstance(contents, bytes) else contents.encode())
        return read_model(tmp_path / next(iter(files)))

    return read


def colours_of(part):
    return np.unique(np.asarray(part.texture.image.convert("RGB")).reshape(-1, 3), axis=0).tolist()


@pytest.mark.parametrize("colour", ["1 0.2 0", "255 51 0"])
def test_an_obj_file_may_have_a_colour_after_each_position(read, colour):
    (part,) = read({"a.obj": SQUARE.replace("\n", f" {colour}\n") + "f 1 2 3 4"}).parts
    assert colours_of(part) == [[255, 51, 0]]


def test_a_colour_that_is_not_numbers_is_named_and_becomes_white(read):
    found = read({"a.obj": BOX, "missing.mtl": "newmtl Grey\nKd 0,5 0,5 0,5"})
    assert found.parts[0].material.diffuse == (1, 1, 1)
    assert "0,5 0,5 0,5" in found.paint_warnings[0]


def test_a_ply_file_from_meshlab_has_uvs_on_its_faces_and_names_its_map(read):
    header = "ply\nformat ascii 1.0\ncomment TextureFile my flag.png\nelement vertex 4\n"
    header += "property float x\nproperty float y\nproperty float z\nelement face 2\n"
    header += "property list uchar int vertex_indices\nproperty list uchar float texcoord\nend_header\n"
    faces = "3 0 1 2 6 0 0 1 0 1 1\n3 0 2 3 6 0.5 0.5 0.25 0 0 0.75\n"
    found = read({"a.ply": header + SQUARE.replace("v ", "") + faces, "my flag.png": flag()})
    uvs = [[(0, 0), (1, 0), (1, 1)], [(0.5, 0.5), (0.25, 0), (0, 0.75)]]
    assert_allclose(found.mesh.uvs[found.mesh.indices], uvs)
    assert (colours_of(found.parts[0]), found.paint_warnings) == ([BLUE, GREEN], [])


def gltf_mesh(points, triangles, attributes=(), node=(), **primitive):
    """A glTF file of one mesh. Each further attribute has three numbers for each point."""
    arrays = {"indices": np.ravel(triangles).astype("u4"), "POSITION": np.array(points, dtype="f4")}
    arrays |= {name: np.array(rows, dtype="f4") for name, rows in dict(attributes).items()}
    numbers = {name: number for number, name in enumerate(arrays)}
    header = {
        "asset": {"version": "2.0"},
        "scenes": [{"nodes": [0]}],
        "nodes": [{"mesh": 0} | dict(node)],
        "meshes": [{"primitives": [{"indices": numbers.pop("indices"), "attributes": numbers} | primitive]}],
        "materials": [{"doubleSided": True}],
        "accessors": [],
        "bufferViews": [],
        "buffers": [],
    }
    for number, array in enumerate(arrays.values()):
        kind = (
            {"componentType": 5126, "type": "VEC3"} if number else {"componentType": 5125, "type": "SCALAR"}
        )
        uri = f"data:application/octet-stream;base64,{base64.b64encode(array.tobytes()).decode()}"
        header["accessors"].append({"bufferView": number, "count": len(array)} | kind)
        header["bufferViews"].append({"buffer": number, "byteLength": array.nbytes})
        header["buffers"].append({"byteLength": array.nbytes, "uri": uri})
    return {"a.gltf": json.dumps(header)}


TRIANGLE = [(0, 0, 0), (1, 0, 0), (0, 1, 0)], [0, 1, 2]


def test_a_gltf_normal_goes_through_the_inverse_transpose_of_its_node(read):
    """Twice as wide makes (6, 0, 4) into (3, 0, 4). A quarter turn about z then takes x to y."""
    node = {"scale": [2, 1, 1], "rotation": [0, 0, 0.5**0.5, 0.5**0.5]}
    mesh = read(gltf_mesh(*TRIANGLE, {"NORMAL": [oracle.unit(np.array([6, 0, 4]))] * 3}, node)).mesh
    assert_allclose(mesh.normals, [(0, 0.6, 0.8)] * 3, atol=1e-6)


def test_a_gltf_mesh_with_no_material_has_its_vertices_colours(read):
    (part,) = read(gltf_mesh(*TRIANGLE, {"COLOR_0": [(1, 0.5, 0)] * 3})).parts
    assert colours_of(part) == [[255, 188, 0]]


def test_a_double_sided_surface_gets_back_faces_only_if_it_is_open(read):
    points = [(0, 0, 0), (1, 0, 0), (0, 1, 0), (0, 0, 1)]
    faces = [(0, 2, 1), (0, 1, 3), (0, 3, 2), (1, 2, 3)]
    assert len(read(gltf_mesh(points, faces, material=0)).mesh.indices) == 4
    assert len(read(gltf_mesh(points, faces[:3], material=0)).mesh.indices) == 6


@pytest.mark.parametrize("fault", ["cut short", "too large"])
def test_a_gltf_map_that_cannot_be_read_is_named_and_left_out(read, monkeypatch, fault):
    if fault == "too large":
        monkeypatch.setattr("solar.files.models.gltf.MOST_PIXELS", 63)
    picture = flag()[:50] if fault == "cut short" else flag()
    found = read({"a.glb": glb(images=[{"uri": "flag.png"}]), "flag.png": picture})
    assert [part.texture for part in found.parts] == [None, None]
    assert "not a readable picture" in found.paint_warnings[0]


@pytest.mark.parametrize(
    ("files", "says"),
    [
        (gltf_mesh(TRIANGLE[0], [0, 1, 3]), "a vertex that is not there"),
        ({"a.ply": ply([RED] * 8).replace("4 4 5 6 7", "4 4 5 6 8")}, "a vertex that is not there"),
        ({"a.ply": "<html>not found</html>"}, "not a whole PLY file"),
    ],
)
def test_a_broken_gltf_or_ply_file_is_refused(read, files, says):
    with pytest.raises(BadInput, match=says):
        read(files)

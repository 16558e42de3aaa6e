"""Wrong on purpose. Each function makes those mistakes of functions.toml that are named in MADE."""

from solar.graph import Placement
from solar.transforms import normal_matrix, scale, translate

MADE = ()


def parent_from_node(node):
    move = translate(node.translation)
    turn = node.rotation
    stretch = scale(node.scale)
    products = {
        "rotates_last": turn @ move @ stretch,
        "reversed": stretch @ turn @ move,
        "translates_first": turn @ stretch @ move,
        "scales_last": stretch @ move @ turn,
        "elementwise": move * turn * stretch,
        "rotates_first": move @ stretch @ turn,
    }
    return next((products[name] for name in MADE if name in products), move @ turn @ stretch)


def walk(node, world_from_parent, view_from_world):
    own = parent_from_node(node)
    model = own @ world_from_parent if "parent_last" in MADE else world_from_parent @ own
    if node.body is not None:
        model_view = model @ view_from_world if "view_first" in MADE else view_from_world @ model
        normals = normal_matrix(model if "world_normals" in MADE else model_view)
        if "model_view_normals" in MADE:
            normals = model_view[:3, :3]
        yield Placement(node.body, model, model_view, normals)
    for child in node.children:
        yield from walk(child, world_from_parent if "no_inheritance" in MADE else model, view_from_world)

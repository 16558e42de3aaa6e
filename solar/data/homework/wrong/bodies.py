"""Wrong on purpose. Each function makes those mistakes of functions.toml that are named in MADE."""

import math

from solar.bodies import angle_at, orbit_offset
from solar.graph import Node
from solar.transforms import Y, Z, rotate

MADE = ()


def orbit_node(body, time):
    tilt = math.degrees(body.spin.tilt) if "degrees" in MADE else body.spin.tilt
    surface = Node(body=body)
    centre = Node(body.position + orbit_offset(body.orbit, time), children=[surface])
    spinning = centre if "inherited_spin" in MADE else surface
    spinning.rotation = rotate(tilt, Z) @ rotate(angle_at(time, body.spin), Y)
    scaled = centre if "inherited_scale" in MADE else surface
    scaled.scale = body.radii
    return centre

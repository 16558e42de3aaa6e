"""Wrong on purpose. Each function makes those mistakes of functions.toml that are named in MADE."""

from solar.textures import create_texture as right_texture

MADE = ()


def create_texture(pixels):
    return right_texture(pixels[::-1] if "upside_down" in MADE else pixels)

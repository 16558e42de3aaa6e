from .Image import Image, Transpose


def exif_transpose(image: Image, in_place: bool = False) -> Image:
    """The browser has turned it upright already."""
    return image


def flip(image: Image) -> Image:
    return image.transpose(Transpose.FLIP_TOP_BOTTOM)


def mirror(image: Image) -> Image:
    return image.transpose(Transpose.FLIP_LEFT_RIGHT)

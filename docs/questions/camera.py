"""Questions on the camera: the view matrix, the projection and the depth."""

import math
from random import Random

import numpy as np

from solar.software.geometry import divide, viewport
from solar.tools.quiz import Question, bracketed, dot_sum, number, vector
from solar.transforms import Y, look_at, perspective

SMALL = [-4, -3, -2, -1, 1, 2, 3, 4]
WHOLE_LENGTHS = [(1, 2, 2), (2, 3, 6), (1, 4, 8), (4, 4, 7)]
WINDOWS = [(800, 400), (900, 600), (960, 600), (1000, 800), (1200, 800), (1400, 800)]


def look_at_coordinate(random: Random) -> Question | None:
    target = np.array(random.sample(SMALL, 3))
    to_eye = np.multiply(random.sample(random.choice(WHOLE_LENGTHS), 3), random.choices([-1, 1], k=3))
    eye = target + to_eye
    from_eye = np.array(random.sample(SMALL, 3))
    point = eye + from_eye
    view_from_world = look_at(eye, target, Y)
    r, _, b = view_from_world[:3, :3]
    x = (view_from_world @ (*point, 1))[0]
    if abs(x) < 0.5:
        return None
    across = np.cross(Y, b)
    length = math.hypot(*across)
    return Question(
        text=f"A camera has its eye at e = {vector(eye)}, and looks at the target t = {vector(target)}. "
        "The rough up direction is (0, 1, 0). The axes are right-handed. "
        "In view space, the eye is at the origin and looks along −z, and x points to its right.\n"
        f"The point P = {vector(point)} is in world space. What is its x coordinate in view space?",
        answer=x,
        working=[
            "The backward axis b is e − t, normalised.",
            f"e − t = {vector(to_eye)}",
            f"|e − t| = √({' + '.join(f'{bracketed(part)}²' for part in to_eye)})"
            f" = {number(math.hypot(*to_eye))}",
            f"b = {vector(b)}",
            "The right axis r is up × b, normalised.",
            f"up × b = (bz, 0, −bx) = {vector(across)}",
            f"|up × b| = √({bracketed(across[0])}² + {bracketed(across[2])}²) = {number(length)}",
            f"r = {vector(r)}",
            f"P − e = {vector(from_eye)}",
            f"x = r · (P − e) = {dot_sum(r, from_eye)} = {number(x)}",
        ],
        mistakes=[
            (-x, "Your r points to the left. It is up × b, where b points from the target to the eye."),
            (x * length, "You did not normalise r. Up and b are not perpendicular, so up × b is too short."),
            (r @ point, "You did not translate. Subtract the eye from P before the dot product."),
            (r @ (point + eye), "You translated by e. The view matrix translates the world by −e."),
        ],
        marks=4,
        chapter=6,
    )


def projected_point(random: Random) -> Question | None:
    width, height = random.choice(WINDOWS)
    fov = random.choice([40, 50, 60, 70, 80])
    x, y = random.sample(SMALL, 2)
    d = random.randint(3, 10)
    aspect = width / height
    clip_from_view = perspective(math.radians(fov), aspect, 1, 100)
    focal = clip_from_view[1, 1]
    clip = clip_from_view @ (x, y, -d, 1)
    ndc = divide(clip)
    if np.abs(ndc).max() >= 1 or abs(ndc[0]) < 0.2:
        return None
    with_whole_angle = x / (aspect * d * math.tan(math.radians(fov)))
    return Question(
        text=f"A window is {width} pixels wide and {height} pixels high. "
        f"A perspective camera has the window's aspect ratio, and a field of view of {fov}° "
        "from the bottom of the picture to the top. In view space, the eye looks along −z.\n"
        f"A point is at {vector((x, y, -d))} in view space. "
        "What is its x in normalised device coordinates (NDC), which go from −1 to 1?",
        answer=ndc[0],
        working=[
            f"focal = 1 / tan(fov / 2) = 1 / tan {number(fov / 2)}° = {number(focal)}",
            f"aspect = {width} / {height} = {number(aspect)}",
            f"x in clip space = {number(focal)} / {number(aspect)} × {bracketed(x)} = {number(clip[0])}",
            f"w = −z = {d}",
            f"x in NDC = {number(clip[0])} / {d} = {number(ndc[0])}",
        ],
        mistakes=[
            (ndc[0] * aspect, "You did not divide by the aspect ratio. The field of view is vertical."),
            (with_whole_angle, "You took the tangent of the whole field of view. Use half of the angle."),
            (clip[0], "That is x in clip space. Divide it by w."),
            (-ndc[0], "You divided by z. Divide by w, which is −z."),
            (x / d, "You only divided by w. First multiply x by focal / aspect."),
            (
                clip[0] / math.hypot(x, y, d),
                "You divided by the distance from the eye. Divide by w, which is −z.",
            ),
        ],
        marks=3,
        chapter=6,
    )


def stored_depth(random: Random) -> Question:
    n = random.randint(2, 6)
    f = n + random.choice([5, 8, 10, 16, 20])
    d = random.randint(n + 1, f - 2)
    clip_from_view = perspective(math.radians(90), 1, n, f)
    p, q = clip_from_view[2, 2:]
    ndc = divide(clip_from_view @ (0, 0, -d, 1))
    stored = viewport(ndc, (1, 1))[2]
    return Question(
        text=f"A perspective camera has its near plane at the distance n = {n}, "
        f"and its far plane at f = {f}. It uses OpenGL's usual projection matrix. "
        "So in normalised device coordinates (NDC), z is −1 on the near plane, and 1 on the far plane. "
        "The depth buffer stores that range as numbers from 0 to 1.\n"
        f"A point has z = {number(-d)} in view space. Which number does the depth buffer store for it?",
        answer=stored,
        working=[
            "The matrix's third row is (0, 0, p, q). Its last row makes w equal to −z.",
            f"p = −(f + n) / (f − n) = −({f} + {n}) / ({f} − {n}) = {number(p)}",
            f"q = −2fn / (f − n) = −2 × {f} × {n} / ({f} − {n}) = {number(q)}",
            f"z in NDC = (pz + q) / w = ({bracketed(p)} × {bracketed(-d)} + {bracketed(q)}) / {d}"
            f" = {number(ndc[2])}",
            f"stored depth = ({number(ndc[2])} + 1) / 2 = {number(stored)}",
        ],
        mistakes=[
            (ndc[2], "That is z in NDC. The depth buffer stores (z + 1) / 2."),
            ((d - n) / (f - n), "You spread the depths evenly. The divide by w makes them uneven."),
            ((ndc[2] * d + 1) / 2, "You did not divide by w. The matrix alone gives z in clip space."),
        ],
        marks=3,
        chapter=6,
    )

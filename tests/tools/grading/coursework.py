"""The right answers, and ways to lay files out as a student would."""

import zipfile

from solar.tools.grading.tasks import SCENE_FILE, functions
from tests.helpers import ROOT

SOLUTION = {
    file: (ROOT / file).read_text(encoding="utf-8")
    for file in {SCENE_FILE} | {f.file for f in functions().values()}
}
TRANSFORMS, SPHERE, GRAPH, FRAG, VERT = (
    "solar/transforms.py",
    "solar/sphere.py",
    "solar/graph.py",
    "glsl/phong.frag",
    "glsl/phong.vert",
)


def write(folder, texts):
    for name, text in texts.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(text if isinstance(text, bytes) else text.encode())
    return folder


def zipped(path, texts):
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, text in texts.items():
            archive.writestr(name, text)
    return path

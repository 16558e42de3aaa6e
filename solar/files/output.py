"""Writing files whole or not at all."""

import os
import shutil
import tempfile
from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from PIL import Image

from solar.files.errors import BadInput, Failure
from solar.files.images import Pixels

PICTURES = (".png", ".jpg", ".jpeg")


def check_output(path: Path, suffixes: Collection[str], inputs: Iterable[Path] = ()) -> None:
    """Before any work is spent on it, refuse a hopeless output, or one that is in or among the inputs."""
    if path.suffix.lower() not in suffixes:
        raise BadInput(f"{path}: the name must end in {' or '.join(suffixes)}")
    if not os.path.isdir(path.parent):  # noqa: PTH112 (never raises)
        raise BadInput(f"{path}: there is no folder {path.parent}. Create it first.")
    if os.path.isdir(path):  # noqa: PTH112
        raise BadInput(f"{path}: this is a folder. Choose another name.")
    for source in inputs if os.path.exists(path) else ():  # noqa: PTH110
        if any(source.samefile(place) for place in (path, *path.resolve().parents)):
            raise BadInput(f"{path}: this command reads {source}, and will not write over it.")


def check_new(path: Path, suffix: str, advice: str = "Choose a new name.") -> None:
    check_output(path, [suffix])
    if path.exists():
        raise BadInput(f"{path} exists, and nothing is overwritten. {advice}")


@contextmanager
def writing_to(path: Path) -> Iterator[None]:
    """An OSError in this block is a failure to write that."""
    try:
        yield
    except OSError as error:
        raise Failure(f"{path}: cannot write it: {error.strerror or error}.") from None


def check_writable(path: Path) -> None:
    """A full disk, a folder that is closed, or a file that Excel has open."""
    with writing_to(path):
        with tempfile.TemporaryFile(dir=path.resolve().parent, buffering=0) as trial:
            trial.write(bytes(4096))
        if path.is_file():
            path.open("r+b").close()


def nearest_folder(path: Path) -> Path:
    return next(each for each in (path, *path.resolve().parents) if os.path.exists(each))  # noqa: PTH110


def check_folder(path: Path) -> None:
    if os.path.exists(path) and (not path.is_dir() or next(os.walk(path), ())[1:] != ([], [])):  # noqa: PTH110
        raise BadInput(f"{path} is not an empty folder, and nothing is overwritten. Choose a new name.")
    check_writable(nearest_folder(path) / path.name)


@contextmanager
def scratch_in(folder: Path) -> Iterator[Path]:
    """Not tempfile's: on Windows only its owner may read that, and files moved out of it stay so."""
    (scratch := folder / f".solar-{os.urandom(6).hex()}").mkdir()
    try:
        yield scratch
    finally:
        shutil.rmtree(scratch, ignore_errors=True)


@contextmanager
def whole(path: Path) -> Iterator[Path]:
    """A scratch path to write to, which becomes `path` only if the block ends well."""
    with writing_to(path), scratch_in(path.parent) as scratch:
        yield (draft := scratch / f"draft{path.suffix}")
        draft.replace(path.resolve())


@contextmanager
def whole_folder(path: Path) -> Iterator[Path]:
    """A scratch folder whose contents move into `path`, which must be new or empty, if all goes well."""
    check_folder(path)
    with writing_to(path), scratch_in(nearest_folder(path)) as scratch:
        yield scratch
        path.mkdir(parents=True, exist_ok=True)
        for entry in scratch.iterdir():
            shutil.move(entry, path)


def write_picture(path: Path, pixels: Pixels) -> None:
    with whole(path) as draft:
        Image.fromarray(pixels).save(draft, quality=95, subsampling=0)


def write_text(path: Path, text: str, encoding: str = "utf-8") -> None:
    with whole(path) as draft:
        draft.write_bytes(text.encode(encoding, errors="replace"))

"""Writing files whole or not at all."""

import io
import os
import shutil
import tempfile
from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager
from os.path import exists, isdir  # unlike Path's methods, these never raise
from pathlib import Path

from PIL import Image

from solar.files.errors import BadInput, Failure
from solar.files.images import Pixels

PICTURES = (".png", ".jpg", ".jpeg")
SCRATCH = ".solar-" + "[0-9a-f]" * 12  # the name of a folder that holds an unfinished output


def check_output(path: Path, suffixes: Collection[str], inputs: Iterable[Path] = ()) -> None:
    """Before any work is spent on it, refuse a hopeless output, or one that is in or among the inputs."""
    if path.suffix.lower() not in suffixes:
        raise BadInput(f"{path}: the name must end in {' or '.join(suffixes)}")
    if not isdir(path.parent):
        raise BadInput(f"{path}: there is no folder {path.parent}. Create it first.")
    if isdir(path):
        raise BadInput(f"{path}: this is a folder. Choose another name.")
    if exists(path):
        for source in inputs:
            if any(source.samefile(place) for place in (path, *path.resolve().parents)):
                raise BadInput(f"{path}: this command reads {source}, and will not write over it.")


def check_new(path: Path, *suffixes: str, advice: str = "Choose a new name.") -> None:
    check_output(path, suffixes)
    if exists(path):
        raise BadInput(f"{path} exists, and nothing is overwritten. {advice}")


def check_writable(path: Path) -> None:
    """Find out early about a full disk, a folder that is closed, or a file that Excel has open."""
    with writing_to(path):
        with tempfile.TemporaryFile(dir=path.resolve().parent, buffering=0) as trial:
            trial.write(bytes(4096))
        if path.is_file():
            path.open("r+b").close()


def check_folder(path: Path) -> None:
    """It must be new or empty. What a killed command left in it does not count."""
    if exists(path):
        with writing_to(path):
            if not isdir(path) or not all(entry.match(SCRATCH) for entry in path.iterdir()):
                problem = "is not an empty folder, and nothing is overwritten"
                raise BadInput(f"{path} {problem}. Choose a new name.")
    check_writable(nearest_folder(path) / path.name)


def nearest_folder(path: Path) -> Path:
    return next(filter(exists, (path, *path.resolve().parents)))


@contextmanager
def writing_to(path: Path) -> Iterator[None]:
    """An OSError in this block is reported as a failure to write `path`."""
    try:
        yield
    except OSError as error:
        raise Failure(f"{path}: cannot write it: {error.strerror or error}.") from None


@contextmanager
def scratch_in(folder: Path) -> Iterator[Path]:
    """Not tempfile's: on Windows only its owner may read that, and files moved out of it stay so."""
    scratch = folder / f".solar-{os.urandom(6).hex()}"
    scratch.mkdir()
    try:
        yield scratch
    finally:
        shutil.rmtree(scratch, ignore_errors=True)


@contextmanager
def whole(path: Path) -> Iterator[Path]:
    """A scratch path to write to, which becomes `path` only if the block ends well."""
    target = path.resolve()
    with writing_to(path), scratch_in(target.parent) as scratch:
        draft = scratch / f"draft{path.suffix}"
        yield draft
        if target.exists():
            shutil.copymode(target, draft)
        draft.replace(target)


@contextmanager
def whole_folder(path: Path) -> Iterator[Path]:
    """A scratch folder whose contents move into `path`, which must be new or empty, if all goes well."""
    check_folder(path)
    with writing_to(path), scratch_in(nearest_folder(path)) as scratch:
        yield scratch
        path.mkdir(parents=True, exist_ok=True)
        for entry in scratch.iterdir():
            shutil.move(entry, path)
        for leftover in path.glob(SCRATCH):
            shutil.rmtree(leftover, ignore_errors=True)


def write_picture(path: Path, pixels: Pixels) -> None:
    with whole(path) as draft:
        Image.fromarray(pixels).save(draft, quality=95, subsampling=0)


def as_png(pixels: Pixels) -> bytes:
    file = io.BytesIO()
    Image.fromarray(pixels).save(file, "PNG")
    return file.getvalue()


def write_text(path: Path, text: str, encoding: str = "utf-8") -> None:
    with whole(path) as draft:
        draft.write_bytes(text.encode(encoding, errors="replace"))

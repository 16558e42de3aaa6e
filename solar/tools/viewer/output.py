"""Pictures and animations in files: of a scene, or of a student's own program.

Frame n is of exactly n / fps seconds after the start, however slowly it is drawn.
"""

import math
import pickle
import shutil
import subprocess
import sys
import tempfile
from argparse import Namespace
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import chain
from pathlib import Path

import numpy as np
from PIL import Image
from tqdm import tqdm

from solar.files.arguments import SIZE
from solar.files.errors import BadInput, Failure
from solar.files.images import Pixels
from solar.files.output import PICTURES, check_output, whole, write_picture
from solar.files.scenes import Scene, takes_a_maps_place
from solar.tools.check.job import Job
from solar.tools.exercises.comparison import STEP
from solar.tools.exercises.frames import frames_of

from .screen.screen import screen_of

FPS = 25
ANIMATIONS = (".gif", ".webp", ".mp4")
MOST_HELD_PIXELS = 400_000_000  # Pillow keeps every frame of a .gif or .webp until the end
FASTEST_GIF = 50  # browsers slow down any frame shorter than 20 ms
MOST_SKIPPED = 100_000  # frames of a program, before the first that is kept


def plan_recording(options: Namespace, inputs: list[Path]) -> tuple[int, float]:
    """Checks the options, and returns the number of frames and how many there are to a second."""
    check_output(options.output, PICTURES + ANIMATIONS, inputs)
    fps = options.fps or FPS
    if options.output.suffix.lower() in ANIMATIONS:
        return max(1, round((options.duration or 5) * fps)), fps
    if options.duration or options.fps:
        raise BadInput(f"--duration and --fps are for an animation: a {' or '.join(ANIMATIONS)}.")
    return 1, fps


def write_scene(options: Namespace, scene: Scene, time: float) -> None:
    count, fps = plan_recording(options, [scene.path, *filter(Path.is_file, scene.paths.values())])
    if takes_a_maps_place(scene, options.output):
        advice = "Choose another name."
        raise BadInput(f"{options.output}: the scene would then use this picture as its map. {advice}")
    size = options.size or SIZE
    times = (time + number / fps * scene.view.speed for number in range(count))

    if options.cpu:
        from solar.tools.rendering import in_numpy

        say_what_numpy_leaves_out(scene, options.samples)
        record(options.output, (in_numpy.render(scene, now, size) for now in times), count, fps)
    else:
        from .screen.painter import offscreen_painter

        screen = screen_of(scene, time)
        with offscreen_painter() as painter:
            frames = (painter.picture(replace(screen, time=now), size, options.samples or 4) for now in times)
            record(options.output, frames, count, fps)


def write_program(options: Namespace) -> None:
    if options.settings or options.cpu:
        raise BadInput("--set and --cpu are for a scene, and not for a program.")
    count, fps = plan_recording(options, [])
    record(options.output, film_of_program(options, count, fps), count, fps)


def film_of_program(options: Namespace, count: int, fps: float) -> Iterator[Pixels]:
    """A program may add up its time, so it draws every frame from 0, and none is longer than STEP."""
    stride = math.ceil(1 / (fps * STEP))
    step = 1 / (fps * stride)
    if not 0 <= options.time <= MOST_SKIPPED * step:
        raise BadInput(f"a program is run from 0 up to --time, and the limit is {MOST_SKIPPED * step:g} s.")
    first = math.ceil(options.time / step - 1e-6)
    if count == 1 and first > 0:  # a picture is of exactly that time
        step = options.time / first
    job = Job("record", options.scene, options.arguments, step=step)
    job.frames = range(first, first + count * stride, stride)
    job.size = options.size
    job.samples = options.samples
    job.output_name = options.output.name
    for picture in frames_of(job):
        if options.size not in (None, picture.shape[1::-1]):
            raise BadInput(f"{options.scene} chooses its own size. Leave --size out.")
        yield picture


def say_what_numpy_leaves_out(scene: Scene, samples: int | None) -> None:
    roles = scene.view.in_use().items()
    left_out = [f"view.{name}" for name, role in roles if not role.in_numpy and getattr(scene.view, name)]
    if samples not in (None, 1):
        left_out.append(f"--samples {samples}")
    if left_out:
        print(f"solar: --cpu draws only the bodies, and leaves out {', '.join(left_out)}", file=sys.stderr)


def record(path: Path, frames: Iterator[Pixels], count: int, fps: float) -> None:
    """The file's suffix chooses the format."""
    suffix = path.suffix.lower()
    first = next(frames)
    if suffix in PICTURES:
        write_picture(path, first)
        return

    height, width, _ = first.shape
    most = MOST_HELD_PIXELS // (width * height)
    if suffix != ".mp4" and count > most:
        advice = "Lower --duration, --fps or --size, or record an .mp4, which has no limit."
        raise BadInput(f"{path}: at this size it holds at most {most:,} frames, not {count:,}. {advice}")
    if suffix == ".gif" and fps > FASTEST_GIF:
        raise BadInput(f"{path}: a .gif plays at most {FASTEST_GIF} frames a second. Try .webp.")
    if suffix == ".mp4" and not shutil.which("ffmpeg"):
        raise Failure("an .mp4 needs ffmpeg on the PATH. Install it, or record a .webp or .gif.")

    with whole(path) as draft, tqdm(chain([first], frames), path.name, count, unit="frame") as pictures:
        if suffix == ".mp4":
            pipe_to_ffmpeg(draft, pictures, f"{width}x{height}", fps)
            return
        images: Iterator[Image.Image] = map(Image.fromarray, pictures)
        if suffix == ".gif":
            images = with_one_palette(pictures, count, draft.parent)
        lengths = milliseconds(count, fps, 10 if suffix == ".gif" else 1)
        next(images).save(draft, save_all=True, append_images=images, duration=lengths, loop=0, quality=85)


def with_one_palette(pictures: Iterable[Pixels], count: int, folder: Path) -> Iterator[Image.Image]:
    """It is made from across the recording, so that colours do not flicker. Meanwhile they wait on disk."""
    samples = []
    with tempfile.TemporaryFile(dir=folder) as waiting:
        for number, picture in enumerate(pictures):
            pickle.dump(picture, waiting)
            if number % max(1, count // 6) == 0:
                stride = max(1, picture.shape[1] // 640)
                samples.append(picture[::stride, ::stride])
        palette = Image.fromarray(np.vstack(samples)).quantize(255, Image.Quantize.MAXCOVERAGE, kmeans=1)
        waiting.seek(0)
        for _ in range(count):
            yield Image.fromarray(pickle.load(waiting)).quantize(palette=palette, dither=Image.Dither.NONE)


def milliseconds(count: int, fps: float, tick: int) -> list[int]:
    """Each frame's length in whole ticks. It is the ends that are rounded, so errors do not add up."""
    ends = [tick * round(1000 * number / fps / tick) for number in range(count + 1)]
    return np.diff(ends).tolist()


def pipe_to_ffmpeg(path: Path, pictures: Iterable[Pixels], size: str, fps: float) -> None:
    source = ["-f", "rawvideo", "-pix_fmt", "rgb24", "-s", size, "-r", str(fps), "-i", "-"]
    # Players want even sides and 4:2:0, and guess the colour space unless told.
    filters = "pad=ceil(iw/2)*2:ceil(ih/2)*2,scale=out_color_matrix=bt709"
    result = ["-vf", filters, "-pix_fmt", "yuv420p", "-colorspace", "bt709", "-crf", "18"]
    command = ["ffmpeg", "-loglevel", "error", *source, *result, str(path.absolute())]
    ffmpeg = subprocess.Popen(command, stdin=subprocess.PIPE)
    assert ffmpeg.stdin
    try:
        with suppress(OSError), ffmpeg.stdin:  # a closed pipe, which on Windows is EINVAL
            for picture in pictures:
                ffmpeg.stdin.write(picture.tobytes())
        if ffmpeg.wait() != 0:
            raise Failure("ffmpeg failed, for the reason above.")
    finally:
        ffmpeg.kill()
        ffmpeg.wait()

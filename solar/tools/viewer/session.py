"""The state of a live window: the scene with its settings, the time, and the place in a lesson."""

import math
from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np

from solar.camera import Camera, Motion, axes, bearing, move
from solar.files.arguments import LATEST_TIME
from solar.files.errors import BadInput, Failure
from solar.files.scenes import Scene, adjusted, changed
from solar.files.schema.switches import SWITCHES
from solar.files.schema.values import Settings
from solar.files.shader_text import read_phong
from solar.tools.rendering.planning.lookup import anchor, shifted, world_camera
from solar.tools.viewer.input.events import Click
from solar.tools.viewer.lessons.lesson import Lesson, Step, checked
from solar.tools.viewer.screen.screen import Typing
from solar.tools.viewer.text.page import Spot

GLIDE_SECONDS = 0.9
NOTICE_SECONDS = 5
PARTS = {f"view.{name}": row.part for name, row in SWITCHES.items()}
LENS = "camera.projection", "camera.near", "camera.far"  # the plain core chooses these itself
HINT = "☰ controls · ? keys · Enter hides this"
LESSON_HINT = "▶ or PageDown: next · ☰ controls · ? keys · Enter hides this"


@dataclass
class Glide:
    """Where the camera and the stepper were before a jump, so that the eye can follow it."""

    camera: Camera
    step: float
    progress: float = 0


@dataclass
class Grip:
    """A control that the button went down on, and what it held then."""

    spot: Spot
    start: Click
    value: float


class Session:
    def __init__(self, scene: Scene, time: float, lesson: Lesson | None = None, index: int = 0) -> None:
        self.scene, self.time, self.lesson, self.index = scene, time, lesson, index
        self.told = False  # the step's answer
        self.panel, self.last_stage = "", "Meshes"  # which is open: a stage's, the list of "steps", or none
        self.typing: Typing | None = None
        self.grip: Grip | None = None
        self.home, self.start = scene, time  # what a reset returns to
        self.shaders = read_phong(scene.shaders)
        self.preferences: Settings = {}
        self.glide: Glide | None = None
        self.dial = self.timing = ""
        self.hint = LESSON_HINT if lesson else HINT
        self.error = ""  # in a file that was saved; it stays until the file is mended
        self.refusal = ""  # why the last change could not be drawn
        self.say(scene.file.note, 2 * NOTICE_SECONDS)
        self.wants_screenshot = self.wants_to_quit = False

    @property
    def step(self) -> Step | None:
        return self.lesson.steps[self.index] if self.lesson else None

    @property
    def caption(self) -> str:
        return self.step.caption if self.step else ""

    def set(self, settings: Settings, glide: bool = False) -> None:
        """Change scene values, just as --set does."""
        parts = {key: PARTS[key] for key in settings if key in PARTS}
        if self.scene.view.mistake and (settings.keys() & LENS or not all(p.in_core for p in parts.values())):
            raise BadInput("Both halves are the plain core. Only time, the camera and the dials work.")
        self.show(checked(changed(self.scene, settings)), glide)
        self.preferences |= {key: settings[key] for key, part in parts.items() if part.kept}

    def show(self, scene: Scene, glide: bool) -> None:
        if glide:
            shown = self.shown()
            step = shown.view.step if shown.view.stepper and scene.view.stepper else scene.view.step
            self.glide = Glide(world_camera(shown, self.time), step)
        self.scene, self.refusal = scene, ""

    def go_to(self, home: Scene, start: float) -> None:
        # The watcher keeps the shaders in use up to date, and holds on to the last that compiled.
        shaders = self.shaders if home.shaders == self.shaders.folder else read_phong(home.shaders)
        same_file = home.path == self.scene.path
        self.glide = self.glide if same_file else None
        self.show(changed(home, self.preferences) if self.preferences else home, glide=same_file)
        self.home, self.start, self.time, self.shaders = home, start, start, shaders
        self.dial, self.notice, self.typing = "", "", None

    def attempt(self, action: Callable[[], object]) -> None:
        """A key that cannot be obeyed says why, and the lecture goes on."""
        try:
            action()
        except (BadInput, Failure) as error:
            self.say(str(error))

    def say(self, notice: str, seconds: float = NOTICE_SECONDS) -> None:
        self.notice, self.notice_left = notice, seconds

    def advance(self, seconds: float) -> None:
        if not self.scene.view.paused:
            since, step = self.time + seconds * self.scene.view.speed - self.start, self.step
            if step and (step.loop or step.hold):
                since = since % step.loop if step.loop else min(max(since, 0), step.hold or 0)
            self.seek(self.start + since)
        if self.glide:
            self.glide.progress += seconds / GLIDE_SECONDS
            self.glide = self.glide if self.glide.progress < 1 else None

    def seek(self, time: float) -> None:
        self.time = min(max(time, -LATEST_TIME), LATEST_TIME)

    def steer(self, motion: Motion, observer: bool) -> None:
        """Move the camera or the observer."""
        if observer and (motion.orbit_right or motion.orbit_up):
            azimuth, elevation = self.scene.view.observer
            elevation = min(max(elevation + math.degrees(motion.orbit_up), -89), 89)
            azimuth = (azimuth + math.degrees(motion.orbit_right)) % 360
            self.scene = adjusted(self.scene, "view", observer=(azimuth, elevation))
            motion = replace(motion, orbit_right=0, orbit_up=0)
        if motion != Motion():
            camera = move(self.scene.camera, motion)
            self.scene = adjusted(self.scene, "camera", eye=camera.eye, target=camera.target)

    def shown(self) -> Scene:
        """The scene, or during a glide, part of the way to it: swinging round the target, not through it."""
        if not self.glide:
            return self.scene
        start, end = shifted(self.glide.camera, -anchor(self.scene, self.time)), self.scene.camera
        first = np.array([*bearing(start), start.fov_y, self.glide.step, *start.target])
        change = np.array([*bearing(end), end.fov_y, self.scene.view.step, *end.target]) - first
        change[0] = math.remainder(change[0], math.tau)
        share = self.glide.progress**2 * (3 - 2 * self.glide.progress)  # starts and ends gently
        azimuth, elevation, distance, fov_y, step, *target = (first + share * change).tolist()
        eye = tuple(target + distance * axes(azimuth, elevation)[2])
        scene = adjusted(self.scene, "camera", eye=eye, target=tuple(target), fov=math.degrees(fov_y))
        return adjusted(scene, "view", step=step)

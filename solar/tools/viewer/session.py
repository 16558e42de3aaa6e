"""The state of a live window: the scene with its settings, the time, and the place in a lesson."""

import math
from collections.abc import Callable
from dataclasses import dataclass, replace
from subprocess import Popen

import numpy as np

from solar.camera import Camera, Motion, move
from solar.files.arguments import LATEST_TIME
from solar.files.errors import BadInput, Failure
from solar.files.scenes import Scene, adjusted, changed
from solar.files.schema.switches import SWITCHES, View
from solar.files.schema.values import Settings
from solar.files.shader_text import read_phong
from solar.tools.rendering.planning import lookup
from solar.transforms import Vector

from .input.events import Click
from .lessons.lesson import Lesson, Step, checked
from .screen.screen import Typing
from .screen.slide import NO_SLIDE, Slide
from .text.cards import Hotspot

TRANSITION_SECONDS = 0.9
NOTICE_SECONDS = 5
FARTHEST = 1e15  # the largest coordinate that a scene file can hold
KEPT = {f"view.{name}" for name, switch in SWITCHES.items() if switch.role.kept}
BEYOND_THE_CORE = {f"view.{name}" for name, switch in SWITCHES.items() if not switch.role.in_core}
BEYOND_THE_CORE |= {"camera.projection", "camera.near", "camera.far"}  # main.py chooses these itself
HINT = "☰ controls · ? keys · Enter hides this"
LESSON_HINT = f"▶ or PageDown: next · {HINT}"


@dataclass
class Transition:
    """Where the camera and the stepper were before a jump, so that the eye can follow it."""

    camera: Camera
    step: float
    progress: float = 0


@dataclass
class Drag:
    """A control that the mouse button went down on, and the scene as it was then."""

    hotspot: Hotspot
    start: Click
    scene: Scene


class Session:
    def __init__(self, scene: Scene, time: float, lesson: Lesson | None = None, index: int = 0) -> None:
        self.scene = self.initial_scene = scene  # a reset returns to the initial scene and time
        self.time = self.initial_time = time
        self.shaders = read_phong(scene.shaders)
        self.preferences: Settings = {}
        self.transition: Transition | None = None

        self.lesson = lesson
        self.index = index  # of the step
        self.answer_shown = False
        self.program: Popen[bytes] | None = None  # the last that a step opened

        self.panel = ""  # which is open: a stage's, the list of "steps", or none
        self.last_stage = "Meshes"
        self.dial = ""  # the one that [ and ] turn
        self.typing: Typing | None = None
        self.drag: Drag | None = None
        self.wants_screenshot = self.wants_to_quit = False

        self.hint = LESSON_HINT if lesson else HINT
        self.timing = ""
        self.file_error = ""  # in a file that was saved; it stays until the file is fixed
        self.draw_error = ""  # why the last change could not be drawn
        self.say("" if lesson else scene.file.note, 2 * NOTICE_SECONDS)

    @property
    def view(self) -> View:
        return self.scene.view

    @property
    def step(self) -> Step | None:
        return self.lesson.steps[self.index] if self.lesson else None

    @property
    def slide(self) -> Slide:
        return self.step.slide if self.step else NO_SLIDE

    @property
    def is_asking(self) -> bool:
        """Whether the step has an answer that is not yet shown."""
        return bool(self.slide.answer) and not self.answer_shown

    @property
    def is_running_program(self) -> bool:
        return self.program is not None and self.program.poll() is None

    def end_program(self) -> None:
        if self.program:
            self.program.terminate()
            self.program.wait()

    def set(self, settings: Settings, smoothly: bool = False) -> None:
        """Change scene values, just as --set does."""
        if self.view.mistake and BEYOND_THE_CORE & settings.keys():
            raise BadInput("Both halves are the plain core. Only time, the camera and the dials work.")
        self.show(checked(changed(self.scene, settings)), smoothly)
        self.preferences |= {key: settings[key] for key in settings if key in KEPT}

    def show(self, scene: Scene, smoothly: bool = True) -> None:
        if scene.path != self.scene.path:
            self.transition = None
        elif smoothly:
            shown = self.shown()
            step = shown.view.step if shown.view.stepper and scene.view.stepper else scene.view.step
            self.transition = Transition(lookup.world_camera(shown, self.time), step)
        self.scene = scene
        self.draw_error = ""

    def start_again(self, scene: Scene, time: float) -> None:
        # The shaders in use are kept up to date as they are saved, and are the last that compiled.
        if scene.shaders != self.shaders.folder:
            self.shaders = read_phong(scene.shaders)
        self.show(changed(scene, self.preferences))
        self.initial_scene = scene
        self.time = self.initial_time = time
        self.dial = self.notice = ""
        self.typing = None

    def attempt(self, action: Callable[..., object], *arguments: object) -> None:
        """A key that cannot be obeyed says why, and the lecture goes on."""
        try:
            action(*arguments)
        except (BadInput, Failure) as error:
            self.say(str(error))

    def say(self, notice: str, seconds: float = NOTICE_SECONDS) -> None:
        self.notice = notice
        self.notice_seconds = seconds  # that are left

    def advance(self, seconds: float) -> None:
        if not self.view.paused:
            elapsed = self.time + seconds * self.view.speed - self.initial_time
            step = self.step
            if step and step.loop:
                elapsed %= step.loop
            if step and step.hold:
                elapsed = min(max(elapsed, 0), step.hold)
            self.seek(self.initial_time + elapsed)
        if self.transition:
            self.transition.progress += seconds / TRANSITION_SECONDS
            if self.transition.progress >= 1:
                self.transition = None

    def seek(self, time: float) -> None:
        self.time = min(max(time, -LATEST_TIME), LATEST_TIME)

    def steer(self, motion: Motion, observer: bool) -> None:
        """Move the camera, or orbit the observer."""
        if observer and (motion.orbit_right or motion.orbit_up):
            azimuth, elevation = self.view.observer
            elevation = min(max(elevation + math.degrees(motion.orbit_up), -89), 89)
            azimuth = (azimuth + math.degrees(motion.orbit_right)) % 360
            self.scene = adjusted(self.scene, "view", observer=(azimuth, elevation))
            motion = replace(motion, orbit_right=0, orbit_up=0)
        if motion != Motion():
            camera = move(self.scene.camera, motion)
            rounds_to_target = lookup.target_distance(camera) < 1e-11 * (1 + math.hypot(*camera.target))
            too_far = max(map(abs, (*camera.eye, *camera.target))) > FARTHEST
            if not (too_far or (rounds_to_target and motion.zoom > 0)):
                self.scene = adjusted(self.scene, "camera", eye=camera.eye, target=camera.target)

    def shown(self) -> Scene:
        """The scene, or in a transition part of the way to it: swinging round the target, not through it."""
        if not self.transition:
            return self.scene
        camera = lookup.shifted(self.transition.camera, -lookup.camera_origin(self.scene, self.time))
        start = blendable(camera, self.transition.step)
        change = blendable(self.scene.camera, self.view.step) - start
        change[0] = math.remainder(change[0], math.tau)  # the short way round
        eased = self.transition.progress**2 * (3 - 2 * self.transition.progress)
        azimuth, elevation, distance, fov_y, step, *target = (start + eased * change).tolist()
        eye = tuple(target + distance * lookup.camera_axes(azimuth, elevation)[2])
        scene = adjusted(self.scene, "camera", eye=eye, target=tuple(target), fov=math.degrees(fov_y))
        return adjusted(scene, "view", step=step)


def blendable(camera: Camera, step: float) -> Vector:
    """All that a transition changes, as numbers that can be interpolated."""
    azimuth, elevation = lookup.camera_angles(camera)
    return np.array([azimuth, elevation, lookup.target_distance(camera), camera.fov_y, step, *camera.target])

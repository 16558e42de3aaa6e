"""A window on a virtual screen, as a person sees it and works it."""

import subprocess
import time

import numpy as np
from PIL import ImageGrab


class Desktop:
    def __init__(self, process, environment):
        self.process, self.environment = process, environment
        self.window = self.xdotool("search", "--sync", "--onlyvisible", "--name", "^solar: ").strip()
        self.xdotool("windowactivate", "--sync", self.window)
        self.corner = self.numbers("mousemove", "--window", self.window, 0, 0, "getmouselocation", "--shell")
        self.until(lambda: self.picture().max() > 200)

    def xdotool(self, *words):
        return subprocess.check_output(
            ["xdotool", *map(str, words)], env=self.environment, text=True, timeout=60
        )

    def picture(self):
        size, (x, y) = (
            self.numbers("getwindowgeometry", "--shell", self.window),
            (self.corner["X"], self.corner["Y"]),
        )
        box = x, y, x + size["WIDTH"], y + size["HEIGHT"]
        return np.asarray(ImageGrab.grab(box, xdisplay=self.environment["DISPLAY"]), dtype=int)

    def numbers(self, *words):
        return {key: int(value) for key, value in (line.split("=") for line in self.xdotool(*words).split())}

    def until(self, condition):
        deadline = time.monotonic() + 30
        while not condition():
            assert time.monotonic() < deadline and self.process.poll() is None
            time.sleep(0.05)

    def still(self):
        pictures = [self.picture()]

        def settled():
            time.sleep(0.3)
            pictures.append(self.picture())
            return np.array_equal(*pictures[-2:])

        self.until(settled)
        return pictures[-1]

    def sun(self):
        """Where the plain yellow Sun is, and how many pixels it covers."""
        rows, columns = np.nonzero((self.picture() == (255, 204, 51)).all(axis=2))
        return np.array([columns.mean(), rows.mean(), len(rows)]) if len(rows) else np.full(3, np.nan)

    def hold(self, keys, condition):
        self.xdotool("keydown", keys)
        try:
            self.until(condition)
        finally:
            self.xdotool("keyup", keys)

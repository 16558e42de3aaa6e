"""Where the worker puts Python's files."""

from pathlib import Path

LIBRARIES = Path("/libraries")
CHECKOUT = Path("/checkout")
WORK = Path("/work")  # the program, and the files that were added to it

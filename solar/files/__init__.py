"""Text, pictures and models turned into the core's records, and pictures written back. No OpenGL."""

from solar import PACKAGE

DATA = PACKAGE / "data"

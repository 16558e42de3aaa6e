"""Stands in for the part of Pillow that OpenGL programs use. Pillow publishes no wheel for the page."""

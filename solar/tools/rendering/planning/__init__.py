"""A scene and a time become a Pane: the core's frame, adjusted for the switches. No OpenGL."""

"""A scene and a time become pixels, with no text.

A scene and a time give the core's Frame. A Frame and a part of the window give a Pane (pane.py).
passes.py draws a Pane, handing a Canvas to each effect and guide.
"""

"""A scene and a time become pixels, with no text. It all goes through the core's plan_frame and draw_frame.

planning/ makes a Pane round plan_frame, and drawing/ draws it round draw_frame, with the help of
effects/ and gpu/. in_numpy.py draws the same Pane with no OpenGL.
"""

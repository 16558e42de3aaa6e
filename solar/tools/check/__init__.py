"""`solar check` and `solar trace`: what any PyOpenGL program asks of OpenGL, and where its picture is lost.

command.py starts child.py, which runs the program with calls.py listening. funnel.py follows each draw
down the pipeline, and asks each stage in turn: set_up, vertices (with streams and layout), uniforms
(with values and varyings), geometry, textures, fragments and pixels. They share the experiments in
lab.py, which stand on state.py. What they find goes to record.py, and ending.py saves it.
Nothing here imports the rest of solar, which may be the very program that is being watched. Chapter 17.
"""

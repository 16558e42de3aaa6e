"""The later lectures. Each module is one technique, with its shaders in glsl/effects/.

An effect gives a Patch that changes how a body is shaded, or draws something of its own, or both.
"""

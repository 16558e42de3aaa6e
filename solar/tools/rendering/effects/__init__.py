"""The later lectures. Each module is one technique, with its shaders in glsl/effects/.

Each has `prepare(frame, settings)`, which gives an Effect. effect.py says what that can do.
"""

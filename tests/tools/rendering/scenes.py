"""A scene that several tests of pictures start from."""

FINE = "view.detail=256"

LAMP = """
camera = { eye = [0, 1, 4] }
light = { position = [4, 3, 5], ambient = [0.2, 0.1, 0.3], diffuse = [0.9, 1, 0.8], specular = [1, 0.8, 0.9] }
[[body]]
name = "Ball"
material = { diffuse = [0.3, 0.5, 0.7], specular = 0.4, shininess = 8 }
"""

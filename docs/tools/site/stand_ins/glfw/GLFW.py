"""The same under GLFW's C names, such as glfwInit and GLFW_KEY_W."""

import glfw

for name, value in list(vars(glfw).items()):
    if name.isupper():
        globals()[f"GLFW_{name}"] = value
    elif name in glfw.constants.FUNCTIONS:
        globals()[f"glfw{name.title().replace('_', '')}"] = value

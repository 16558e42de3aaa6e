"""OpenGL plumbing that the core does without: contexts with no window, caches, patched shaders."""

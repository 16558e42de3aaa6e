"""A Pane becomes pixels: the core's draw_frame, with effects and guides round it."""

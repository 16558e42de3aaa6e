"""What a lecturer gives out: the handout, its task sheet, and the zip for Gradescope."""

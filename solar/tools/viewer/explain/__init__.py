"""What explains a picture: the probe, the magnifier, and the panels of matrices."""

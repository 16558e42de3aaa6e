"""Text on the screen: how rows of it are set, and where they go. What they say is given as data."""

"""Text on the screen: how rows of it are rendered, and where they go. What they say is given as data."""

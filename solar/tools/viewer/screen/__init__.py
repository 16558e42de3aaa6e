"""A whole screen: its description as data, its layout, and the painter that draws it."""

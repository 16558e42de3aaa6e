"""A course site's own table of marks: reading the one that it exports, and writing one that it takes back."""

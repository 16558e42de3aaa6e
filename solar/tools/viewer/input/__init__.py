"""Keys, clicks and drags, and what each does to the session."""

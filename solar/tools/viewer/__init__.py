"""What a lecturer works with: lessons, the session, its keys, the whole screen, and the loop."""

"""What a scene file may hold: its tables, its switches, the rules between them, and `--set`."""

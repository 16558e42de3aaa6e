"""This checkout as data: its files, found by following imports, and its own main.py run with edits."""

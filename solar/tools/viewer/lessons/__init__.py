"""Lesson files: reading them, adding bookmarks, exporting slides, and reloading after an edit."""

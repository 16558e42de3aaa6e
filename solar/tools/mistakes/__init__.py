"""This checkout's own core, run with or without an edit: the gallery of mistakes, and the doctor."""

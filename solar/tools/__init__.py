"""What a student runs but need not read. docs/contributing.md says what is where."""

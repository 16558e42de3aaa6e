"""From a task's answers to its mark, and to the words that explain the mark."""

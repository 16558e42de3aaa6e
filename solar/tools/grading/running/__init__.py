"""Running code in a child process. It reports what the code gives, and judges nothing."""

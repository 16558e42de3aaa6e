"""Starter code cut from the real source, and a grader that names the mistake."""

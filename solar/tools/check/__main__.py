"""`python -m solar.watch PROGRAM.py` is `solar check`, for a handout, which has no `solar` command."""

import sys

from .command import run

if __name__ == "__main__":
    sys.exit(run("python -m solar.watch", sys.argv[1:], tracing=False))

"""`python -m solar` is the `solar` command."""

from solar.tools.cli import main

if __name__ == "__main__":
    main()

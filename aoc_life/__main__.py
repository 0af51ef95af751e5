"""`python -m aoc_life` is `aoc-life`, for where scripts are not on the path."""

import sys

from aoc_life.cli import main

if __name__ == "__main__":
    sys.exit(main())

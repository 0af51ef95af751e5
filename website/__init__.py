"""The lessons and the manual as a static website. docs/architecture.md describes it."""

from pathlib import Path

PROJECT = Path(__file__).parent.parent
CACHE = PROJECT / ".site-cache"

"""What the package is running in."""

import os
import sys
from typing import Any


def _shell() -> Any:
    return sys.modules["IPython"].get_ipython() if "IPython" in sys.modules else None


def in_a_notebook() -> bool:
    return hasattr(_shell(), "kernel")


def has_a_reader() -> bool:
    """Whether someone is at the page. Tools that run notebooks alone say that nobody can type."""
    if not in_a_notebook():
        return False
    request = getattr(_shell(), "parent_header", {}).get("content", {})
    is_voila = os.environ.get("SERVER_SOFTWARE", "").startswith("voila")
    return bool(request.get("allow_stdin", True)) or is_voila

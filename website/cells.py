"""What the build asks about a stored notebook's cells."""

from nbformat import NotebookNode


def tags(cell: NotebookNode) -> set[str]:
    return set(cell.metadata.get("tags", []))


def needs_an_answer(cell: NotebookNode) -> bool:
    """Whether a cell is about the reader's answer, which the build has none of."""
    return bool({"check", "uses-answer"} & tags(cell))


def viewers_in(cell: NotebookNode) -> list[NotebookNode]:
    """The stored outputs that are pictures of viewers."""
    outputs = cell.get("outputs", [])
    return [out for out in outputs if "viewer" in out.get("metadata", {}).get("image/png", {})]

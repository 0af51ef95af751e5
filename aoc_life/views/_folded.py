"""A result that stays out of sight until the reader has made a prediction."""

from dataclasses import dataclass
from typing import Any

from aoc_life._errors import InputError, brief
from aoc_life._wording import as_html
from aoc_life.views._display import Figure


@dataclass(frozen=True, repr=False)
class _Folded:
    results: tuple[Any, ...]
    summary: str

    def _repr_html_(self) -> str:
        inside = "".join(map(_markup, self.results))
        heading = f'<summary style="cursor: pointer"><b>{as_html(self.summary)}</b></summary>'
        return f"<details>{heading}{inside}</details>"

    def __repr__(self) -> str:
        return "\n".join(part if isinstance(part, str) else repr(part) for part in self.results)


def folded(*results: object, summary: str = "Make your prediction, then open this") -> object:
    """Results under a line that opens them when clicked. That needs no kernel.

    results: figures, tables, sentences, or any values, which are shown as Python prints them.
    summary: the words on the line.
    """
    for result in results:
        if hasattr(result, "_model_id"):
            raise InputError(f"a viewer cannot be folded, and {brief(type(result))} is one")
    return _Folded(results, summary)


def _markup(result: Any) -> str:
    if isinstance(result, str):
        return f'<p style="margin: 8px 0">{as_html(result)}</p>'
    if isinstance(result, Figure):
        png, _ = result._repr_png_()
        return result.as_html(png)
    bundle = result._repr_mimebundle_() if hasattr(result, "_repr_mimebundle_") else None
    if isinstance(bundle, dict) and "text/html" in bundle:
        return str(bundle["text/html"])
    return f"<pre>{as_html(repr(result))}</pre>"

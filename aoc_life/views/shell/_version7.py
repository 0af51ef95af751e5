"""ipywidgets 7's widgets, taught the words of version 8.

Colab's kernel has version 7 while its page speaks 8, and a kernel cannot tell which it has before
it. So these speak both.
"""

from typing import Any

import ipywidgets as widgets
import traitlets


class Play(widgets.Play):  # type: ignore[misc]
    playing = traitlets.Bool(False).tag(sync=True)

    def __init__(self, **traits: Any) -> None:
        super().__init__(**traits)
        traitlets.link((self, "_playing"), (self, "playing"))


class _Titled(traitlets.HasTraits):
    titles = traitlets.Tuple().tag(sync=True)

    @traitlets.observe("titles")
    def _set_titles(self: Any, change: Any) -> None:
        self._titles = {str(index): title for index, title in enumerate(change.new)}


class Tab(_Titled, widgets.Tab):  # type: ignore[misc]
    pass


class Accordion(_Titled, widgets.Accordion):  # type: ignore[misc]
    pass


class FileUpload(widgets.FileUpload):  # type: ignore[misc]
    # Files come from the page, and are never sent back to it.
    value = traitlets.Any(()).tag(sync=True, to_json=lambda *_: [])

    @traitlets.observe("_counter")
    def on_incr_counter(self, _: object) -> None:
        files = zip(self.metadata, self.data, strict=True)
        self.value = [about | {"content": content} for about, content in files]

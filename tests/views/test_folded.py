import base64
import io
import re

import ipywidgets
import pytest
from PIL import Image

from aoc_life import InputError, views


def test_every_result_is_inside_a_closed_fold():
    figure = views.bars("Heights", {"a": 1}, "metres")
    result = views.folded(
        figure, views.table([{"wins": 7}]), "a < b", {"team": 0}, summary="Open <me>"
    )
    page = result._repr_mimebundle_()["text/html"]
    assert page.startswith("<details><summary")
    assert page.endswith("</details>")
    for part in ("Open &lt;me&gt;", 'alt="Heights"', "<td>7</td>", "a &lt; b", ": 0}</pre>"):
        assert part in page
    picture = Image.open(io.BytesIO(base64.b64decode(re.search('base64,(.*?)"', page)[1])))
    assert picture.format == "PNG"
    assert repr(result) == f"{figure!r}\nwins\n7\na < b\n{{'team': 0}}"


def test_a_viewer_is_refused():
    with pytest.raises(InputError, match="cannot be folded"):
        views.folded(ipywidgets.VBox())

"""Sphinx's settings. `python -m website` copies this beside the pages that it has prepared."""

from typing import Any

from docutils import nodes  # type: ignore[import-untyped]
from docutils.utils.math.latex2mathml import tex2mathml  # type: ignore[import-untyped]

project = html_title = "aoc-life"
author = copyright = "the aoc-life authors"
root_doc = "notebooks/00_start_here"
exclude_patterns = ["extra", "static", "templates"]

extensions = ["myst_nb", "website.search"]
nb_execution_mode = "off"
nb_merge_streams = True
nb_code_prompt_show = "Show our version"
nb_code_prompt_hide = "Hide our version"
nb_render_markdown_format = "myst"
myst_enable_extensions = ["dollarmath"]
myst_heading_anchors = 4
suppress_warnings = ["myst.header"]
highlight_language = "text"
smartquotes = False  # it would make a dash of the hyphens in --steps

templates_path = ["templates"]
html_theme = "furo"
html_static_path = ["static"]
html_extra_path = ["extra"]
html_css_files = ["_picture.css", "site.css", "exercises.css"]
html_js_files = ["site.js"]
html_math_renderer = "mathml"
html_copy_source = html_use_index = False
pygments_style = "a11y-high-contrast-light"
pygments_dark_style = "a11y-dark"


def _write_formula(translator: Any, node: nodes.Element) -> None:
    translator.body.append(tex2mathml(node.astext(), as_block=isinstance(node, nodes.math_block)))
    raise nodes.SkipNode


def setup(app: Any) -> None:
    """Formulas become MathML, which browsers draw themselves. MathJax would come from afar."""
    app.add_html_math_renderer("mathml", (_write_formula, None), (_write_formula, None))

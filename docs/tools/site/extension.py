"""A Sphinx extension: formulas as SVG, and the downloads at the top of every page."""

from typing import Any
from xml.etree import ElementTree

from docutils import nodes
from sphinx.application import Sphinx

from solar.tools.viewer.text.formulas import EM, typeset

PDF = "solar-notes.pdf"
SOURCE = "solar-source.zip"


def setup(app: Sphinx) -> None:
    app.add_html_math_renderer("svg", (formula, None), (formula, None))
    app.connect("html-page-context", offer_downloads)


def offer_downloads(_app: Sphinx, _page: str, _template: str, context: dict[str, Any], _tree: object) -> None:
    source, pdf = (context["pathto"](name, 1) for name in (SOURCE, PDF))
    context["theme_announcement"] = (
        f'Download <a href="{source}">the source</a>, or <a href="{pdf}">the notes as a PDF</a>'
    )


def formula(writer: Any, node: nodes.Element) -> None:
    """Sized in ems, so that it follows the text."""
    inline = isinstance(node, nodes.math)
    parts = []
    for latex in node.astext().split("\\qquad"):  # on a phone, these go one under another
        svg = typeset(latex, inline)
        view_box = svg.attrib["viewBox"]
        _, top, width, height = (float(number) / EM for number in view_box.split())
        style = f"width:{width:.2f}em;height:{height:.2f}em;vertical-align:{-(top + height):.2f}em"
        svg.attrib = {"viewBox": view_box, "style": style, "role": "img", "aria-label": latex}
        parts.append(ElementTree.tostring(svg, encoding="unicode").replace('"black"', '"currentColor"'))
    tag = "span" if inline else "div"
    writer.body.append(f'<{tag} class="formula">{" ".join(parts)}</{tag}>')
    raise nodes.SkipNode

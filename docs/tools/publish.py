"""Builds the docs as a static site with search, and the notes as one PDF in it. Neither needs a network.

python docs/tools/publish.py NEW_FOLDER

Sphinx does the work, with this file as its extension. Formulas become SVG as the pages are built.
"""

import logging
import re
import shutil
import sys
import tempfile
from pathlib import Path
from xml.etree import ElementTree

import ziamath
from docutils import nodes
from sphinx.application import Sphinx

ROOT = Path(__file__).resolve().parents[2]
sys.path.insert(0, str(ROOT))

from solar import __version__  # noqa: E402
from solar.files.errors import BadInput, stop  # noqa: E402
from solar.files.output import whole_folder  # noqa: E402

PDF, NOTES = "solar-notes.pdf", "docs/notes/README"
SETTINGS = {
    "project": "solar",
    "release": __version__,
    "extensions": ["myst_parser", "docs.tools.publish"],
    "myst_enable_extensions": ["dollarmath"],
    "myst_fence_as_directive": ["math"],
    "myst_heading_anchors": 3,
    "html_title": "solar",
    "html_math_renderer": "svg",
    "html_copy_source": False,
    "html_show_copyright": False,
    "html_use_index": False,
    "html_static_path": [str(ROOT / "docs/tools/site.css")],
    "html_css_files": ["site.css"],
}


def setup(app):
    app.add_html_math_renderer("svg", (formula, None), (formula, None))
    app.connect("source-read", add_contents)


def formula(writer, node):
    """Drawn at 100 pixels to the em, and then sized in ems, so that it follows the text."""
    ziamath.config.svg2, ziamath.config.precision = False, 1
    inline = isinstance(node, nodes.math)
    parts = []
    for latex in node.astext().split("\\qquad"):  # on a phone, these go one under another
        latex = re.sub(r"([(,=]\s*(\\ )?)-", r"\1{-}", latex.strip())  # a sign, not a subtraction
        svg = ziamath.Latex(latex, size=100, inline=inline).svgxml()
        _, top, width, height = (float(number) / 88 for number in svg.get("viewBox").split())
        style = f"width:{width:.2f}em;height:{height:.2f}em;vertical-align:{-(top + height):.2f}em"
        svg.attrib = {"viewBox": svg.get("viewBox"), "style": style, "role": "img", "aria-label": latex}
        parts.append(ElementTree.tostring(svg, encoding="unicode").replace('"black"', '"currentColor"'))
    tag = "span" if inline else "div"
    writer.body.append(f'<{tag} class="formula">{" ".join(parts)}</{tag}>')
    raise nodes.SkipNode


def add_contents(app, name, source):
    """A page's tables of links are the contents, so that there is only one list to keep."""
    if name in ("README", NOTES):
        pages = re.findall(r"(?m)^\| \[[^]]*\]\(([\w/-]+)\.md\) \|", source[0])
        pages = [page for page in pages if not re.search(r"/\d", page)]  # chapters go under the notes
        if name == "README":
            pages += ["docs/contributing", "docs/changelog", "solar/data/maps/CREDITS"]
            source[0] += f'\n<p>The notes are also <a href="{PDF}">one PDF</a>.</p>\n'
        source[0] += "\n```{toctree}\n:hidden:\n" + "\n".join(pages) + "\n```\n"


def build(builder, folder, **settings):
    with tempfile.TemporaryDirectory() as scratch:
        options = {"confoverrides": SETTINGS | settings, "status": None, "warningiserror": True}
        app = Sphinx(ROOT, None, folder, scratch, builder, **options)
        app.build()
    if app.statuscode:
        stop("the docs have the faults above.", 1)


def publish(folder):
    import weasyprint

    pages = ["README.md", "docs/**.md", "solar/data/maps/CREDITS.md"]
    build("html", folder, root_doc="README", html_theme="furo", include_patterns=pages)
    shutil.copyfile(folder / "README.html", folder / "index.html")

    # The PDF is the site's own chapters, end to end, with their answers unfolded.
    chapters = [folder / f"{NOTES}.html", *sorted((folder / "docs/notes").glob("[0-9]*.html"))]
    styles = [f'<link rel="stylesheet" href="../../_static/{name}.css">' for name in ("pygments", "site")]
    head = f'<html lang="en"><title>solar: lecture notes</title>{"".join(styles)}<body class="book">'
    book = head + "".join(map(chapter, chapters))
    logging.disable(logging.WARNING)  # of the rules for screens, which a PDF has no use for
    weasyprint.HTML(string=book, base_url=str(chapters[0])).write_pdf(folder / PDF)


def chapter(page):
    """Links to other chapters stay, and those to anything outside the PDF become plain text."""
    (text,) = re.findall(r"(?s)<article[^>]*>(.*)</article>", page.read_text(encoding="utf-8"))
    text = re.sub(r'href="(\d[\w-]+)\.html[^"]*"', r'href="#chapter-\1"', text)
    text = re.sub(r' (href|id)="(?!#chapter-)[^"]*"', "", text).replace("<details>", "<details open>")
    return f'<article id="chapter-{page.stem}">{text}</article>'


if __name__ == "__main__":
    if len(sys.argv) != 2:
        stop("name a new folder for the site: python docs/tools/publish.py site", 2)
    try:
        with whole_folder(Path(sys.argv[1])) as draft:
            publish(draft)
    except BadInput as error:
        stop(str(error), 2)
    print(f"Wrote the site. Open {Path(sys.argv[1], 'index.html')}")

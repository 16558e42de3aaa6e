"""Builds the docs as a static site with search, in which the programs run, and the notes as one PDF."""

import argparse
import shutil
import sys
import tempfile
from pathlib import Path

from sphinx.application import Sphinx

ROOT = Path(__file__).resolve().parents[2]
sys.path.insert(0, str(ROOT))

from docs.tools.site import archives, book, licences, pages, practice, runtime, weeks  # noqa: E402
from docs.tools.site.commands import Unavailable  # noqa: E402
from docs.tools.site.extension import PDF, SOURCE  # noqa: E402
from solar import __version__  # noqa: E402
from solar.files.errors import explained, stop  # noqa: E402
from solar.files.output import whole_folder  # noqa: E402

FILM = "docs/figures/home.mp4"  # on the home page
SETTINGS = {
    "project": "solar",
    "release": __version__,
    "root_doc": "index",
    "extensions": ["myst_parser", "sphinx_copybutton", "docs.tools.site.extension"],
    "source_suffix": {".md": "markdown"},
    "myst_enable_extensions": ["dollarmath"],
    "myst_fence_as_directive": ["math"],
    "myst_heading_anchors": 3,
    "html_theme": "furo",
    "html_theme_options": {"enable_search_shortcuts": False},  # or "/" leaves the editor for the search box
    "html_title": "solar",
    "html_favicon": str(ROOT / "docs/tools/site/styles/icon.svg"),
    "html_math_renderer": "svg",
    "html_copy_source": False,
    "html_show_copyright": False,
    "html_use_index": False,
    "html_css_files": ["site.css", "playground.css"],
    "copybutton_exclude": ".linenos, .gp",
}


def publish(folder: Path) -> None:
    with tempfile.TemporaryDirectory() as temporary:
        source, static, scratch = (Path(temporary, name) for name in ("source", "static", "scratch"))
        shutil.copytree(ROOT / "docs/tools/site/styles", static, copy_function=shutil.copyfile)
        scripts = []
        served = licences.of_builders()
        try:
            served |= runtime.build(static)
            scripts = [("notes.js", {"defer": "defer"})]
        except Unavailable as reason:
            shutil.rmtree(static / "run", ignore_errors=True)
            print(f"This site will have no Run or Check buttons, because {reason}.")
        pages.write_pages(source, can_run=bool(scripts))
        try:
            weeks.add_weeks(source)
        except Unavailable as reason:
            print(f"This site will have no slides or handouts, because {reason}.")
        practice.add_practice(source, static)
        scripts.append(("practice/practice.js", {"type": "module"}))
        pages.write(source / "licences.md", licences.as_page(served))
        settings = SETTINGS | {"html_static_path": [str(static)], "html_js_files": scripts}
        app = Sphinx(source, None, folder, scratch, "html", settings, status=None, warningiserror=True)
        app.build()
    if app.statuscode:
        stop("the docs have the faults above.", 1)
    (folder / FILM).parent.mkdir(exist_ok=True)
    shutil.copyfile(ROOT / FILM, folder / FILM)
    (folder / ".nojekyll").touch()  # or GitHub Pages may leave out the folders that start with _
    archives.write_source(folder / SOURCE)
    book.write_pdf(folder, folder / PDF)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="a new or empty folder for the site")
    options = parser.parse_args()
    with explained(), whole_folder(options.folder) as draft:
        publish(draft)
    print(f"Wrote the site. To read it here, run `python -m http.server` in {options.folder}.")


if __name__ == "__main__":
    main()

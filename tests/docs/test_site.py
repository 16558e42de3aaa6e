"""The notes as a site and a PDF."""

import re
import shutil
import subprocess
from urllib.parse import unquote

import pytest

from tests.helpers import ROOT, python


def text_of(page):
    return page.read_text(encoding="utf-8")


def test_the_site_and_the_pdf_are_whole_and_need_no_network(tmp_path):
    if not shutil.which("pdftotext") or python("-c", "import weasyprint").returncode:
        pytest.skip("needs Pango and a PDF reader: apt install libpangoft2-1.0-0 poppler-utils")
    result = python(ROOT / "docs/tools/publish.py", tmp_path)
    assert (result.returncode, result.stderr) == (0, "")
    for page in tmp_path.rglob("*.html"):
        text = text_of(page)
        assert not re.search(r'src="http|<link[^>]*href="http', text), page
        assert "$" not in re.sub(r"(?s)<(pre|code|script).*?</\1>", "", text), page
        for target in re.findall(r'(?:href|src)="(?!http)([^"#?]+)', text):
            assert (page.parent / unquote(target)).is_file(), f"{page.name}: {target}"
    assert 'class="formula"' in text_of(tmp_path / "docs/notes/06-camera.html")
    assert "frustum" in text_of(tmp_path / "searchindex.js")

    words = subprocess.check_output(["pdftotext", tmp_path / "solar-notes.pdf", "-"], encoding="utf-8")
    for page in (ROOT / "docs/notes").glob("[0-9]*.md"):
        assert text_of(page).splitlines()[0][2:].replace("'", "\u2019") in words
    assert "and not 0." in " ".join(words.split())  # an answer that is folded on the site

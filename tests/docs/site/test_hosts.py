"""A host that sends each file but the pages to another origin, as Canvas's file area does."""

import pytest

from docs.tools.course import STEPS
from tests.docs.site.conftest import QuietHandler, serving
from tests.docs.site.reader import Reader


class SharingStore(QuietHandler):
    def end_headers(self):
        self.send_header("Access-Control-Allow-Origin", "*")
        super().end_headers()


@pytest.fixture
def redirected_reader(request, chromium, site):
    with serving(site, request.param) as store:

        class Redirecting(QuietHandler):
            def do_GET(self):
                if self.path.endswith(".html"):
                    return super().do_GET()
                self.send_response(302)
                self.send_header("Location", store + self.path.removeprefix(f"/{site.name}/"))
                return self.end_headers()

        with serving(site, Redirecting) as address, chromium.new_context() as context:
            yield Reader(context, address)


@pytest.mark.parametrize("redirected_reader", [SharingStore], indirect=True)
def test_it_works_if_the_other_origin_lets_the_page_read(redirected_reader):
    assert redirected_reader.start_step(9).picture().any()


@pytest.mark.parametrize("redirected_reader", [QuietHandler], indirect=True)
def test_otherwise_the_page_says_why_not(redirected_reader):
    redirected_reader.open_chapter(2)
    redirected_reader.step(STEPS[2]).press("Run")
    redirected_reader.wait_for_text("This host sends the site's files to another address")

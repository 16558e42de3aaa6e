"""Using the site as a reader does."""

import base64
import io

from docs.tools.course import STEPS
from tests.helpers import ROOT, pixels

PATIENCE = 60_000  # milliseconds
MIDDLE = 300, 480  # the row and column of the pixel in the middle of a step's picture


class Reader:
    def __init__(self, context, address):
        self.address = address
        self.agrees = True  # when the page asks
        self.requests = []
        self.script_errors = []
        context.set_default_timeout(PATIENCE)
        context.on("request", lambda request: self.requests.append(request.url))
        self.page = context.new_page()
        self.page.on("dialog", lambda question: question.accept() if self.agrees else question.dismiss())
        self.page.on("pageerror", lambda error: self.script_errors.append(str(error)))

    def open(self, page):
        self.page.goto(self.address + page)

    def open_chapter(self, number):
        (path,) = ROOT.glob(f"docs/notes/{number:02}-*.md")
        self.open(f"docs/notes/{path.stem}.html")

    def playground(self, kind, name):
        return Playground(self.page, self.page.locator(f'.playground[data-{kind}="{name}"]'))

    def step(self, path):
        return self.playground("step", f"docs/steps/{path.name}")

    def start_step(self, number):
        self.open_chapter(int(STEPS[number].name[:2]))
        playground = self.step(STEPS[number])
        playground.start()
        return playground

    def press(self, label):
        self.page.get_by_role("button", name=label, exact=True).first.click()

    def choose_files(self, label, files):
        with self.page.expect_file_chooser() as waiting:
            self.press(label)
        waiting.value.set_files(files)

    def save_work(self, path):
        with self.page.expect_download() as waiting:
            self.press("Save my work")
        waiting.value.save_as(path)
        return path

    def wait_for_text(self, text):
        self.page.get_by_text(text).first.wait_for()


class Playground:
    def __init__(self, page, place):
        self.page = page
        self.place = place
        self.canvas = place.locator("canvas")

    def press(self, label):
        self.place.get_by_role("button", name=label, exact=True).click()

    def wait_until(self, condition):
        """The condition is JavaScript, about `place`."""
        self.page.wait_for_function(f"place => {condition}", arg=self.place.element_handle())

    def wait_for_frames(self, count):
        """Or for the end of the program."""
        self.wait_until("place.matches('.open')")
        goal = count + int(self.place.get_attribute("data-frames"))
        self.wait_until(f"place.dataset.frames >= {goal} || !place.matches('.running')")

    def start(self, label="Run"):
        self.press(label)
        self.wait_for_frames(3)
        assert self.is_running(), self.status()

    def finish(self, label="Run"):
        """For a program that ends by itself. Gives what the page then says."""
        self.press(label)
        self.wait_until("place.matches('.open:not(.running)')")
        return self.status()

    def is_running(self):
        return "running" in self.place.get_attribute("class")

    def status(self):
        return self.place.get_by_role("status").inner_text()

    def output(self):
        return self.place.locator(".output").inner_text()

    def notices(self):
        return self.place.locator(".notices").inner_text()

    def choose(self, file):
        self.place.get_by_label("File", exact=True).select_option(file)

    def keys(self, *names):
        for name in names:
            self.page.keyboard.press(name)

    def clear(self):
        self.place.locator(".cm-content").focus()
        self.keys("Control+a", "Backspace")

    def type_in(self, text):
        """Key by key, in place of all that is in the editor."""
        self.clear()
        self.page.keyboard.type(text)

    def type_over(self, old, new):
        """Key by key. The editor's own search finds the old text."""
        self.place.locator(".cm-content").focus()
        self.keys("Control+Home", "Control+f", "Control+a")
        self.page.keyboard.type(old)
        self.keys("Enter", "Escape", "Backspace")
        self.page.keyboard.type(new)

    def paste(self, text):
        """A whole program. If it were typed, the editor would indent each line a second time."""
        self.clear()
        self.page.keyboard.insert_text(text)

    def text(self):
        return self.download()[1]

    def wait_for_output(self, text):
        self.place.locator(".output").get_by_text(text).wait_for()

    def marked_line(self):
        return "".join(self.place.locator(".cm-lintRange-error").all_inner_texts()).strip()

    def download(self):
        with self.page.expect_download() as waiting:
            self.press("Download")
        return waiting.value.suggested_filename, waiting.value.path().read_text(encoding="utf-8")

    def picture(self):
        url = self.canvas.evaluate("canvas => canvas.toDataURL()")
        return pixels(io.BytesIO(base64.b64decode(url.partition(",")[2])))

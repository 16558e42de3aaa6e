"""One task, and the table of the functions that can be set."""

from dataclasses import dataclass
from functools import cache

from solar.files import DATA
from solar.files.documents import convert, read_document
from solar.files.schema.values import Table
from solar.tools.grading.own_tasks import Own

HOMEWORK = DATA / "homework"
SCENE_FILE = "solar/data/scenes/classic.toml"  # in a handout, whatever it was called: main.py opens this one


class Slip(Table, frozen=True):
    """A known way to get a function wrong, as an edit of the reference."""

    right: str
    wrong: str
    says: str


class Function(Table, frozen=True):
    """A row of functions.toml: something that can be set."""

    file: str
    chapter: int
    text: str
    slips: tuple[Slip, ...] = ()
    kind: str = ""  # "drawing", for one that makes OpenGL calls
    helpers: tuple[str, ...] = ()  # which are taken out with it


@dataclass(frozen=True, eq=False)
class Task:
    name: str  # of the function or the body
    file: str  # where the student writes it
    points: float
    note: str
    own: Own | None = None

    @property
    def row(self) -> Function:
        if self.own or self.is_body:
            return Function(self.file, 0, self.own.text if self.own else "")
        return functions()[self.name]

    @property
    def kind(self) -> str:
        return "body" if self.is_body else "shader" if self.is_shader else self.row.kind or "python"

    @property
    def is_private(self) -> bool:
        return bool(self.own and self.own.sources)

    @property
    def is_body(self) -> bool:
        return self.file == SCENE_FILE

    @property
    def is_shader(self) -> bool:
        return self.file.startswith("glsl/")


@cache
def functions() -> dict[str, Function]:
    rows = read_document(HOMEWORK / "functions.toml").values
    return {name: convert(row, Function) for name, row in rows.items()}

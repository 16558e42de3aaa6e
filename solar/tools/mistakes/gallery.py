"""The gallery of classic mistakes. Each is a row of data/mistakes.toml: a scene, and one faulty line."""

from functools import cache

from solar.files import DATA
from solar.files.documents import convert, read_document
from solar.files.errors import BadInput, Failure, suggestion
from solar.files.schema.settings import flatten
from solar.files.schema.values import Settings, Table

from .sources import source_of


class Mistake(Table, frozen=True):
    name: str
    summary: str
    symptom: str
    cause: str
    file: str
    right: str
    wrong: str
    scene: str
    set: Settings
    time: float = 0

    def edited_files(self) -> dict[str, str]:
        """The one file that differs from the source."""
        text = source_of(self.file)
        if text.count(self.right) != 1:
            raise Failure(f"{self.file} has been edited, and no longer has just one line with: {self.right}")
        return {self.file: text.replace(self.right, self.wrong)}

    @property
    def settings(self) -> Settings:
        return flatten(self.set) | {"view.mistake": self.name}


@cache
def gallery() -> dict[str, Mistake]:
    rows = read_document(DATA / "mistakes.toml").values["mistake"]
    return {row["name"]: convert(row, Mistake) for row in rows}


def find_mistake(name: str) -> Mistake:
    if name not in gallery():
        raise BadInput(f'there is no mistake "{name}". {suggestion(name, gallery())}')
    return gallery()[name]

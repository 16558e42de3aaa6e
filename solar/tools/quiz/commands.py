"""`solar quiz`: practice in the terminal, or questions for a course site or an exam."""

import secrets
import sys
from argparse import Namespace
from pathlib import Path

import msgspec

from solar.files.errors import BadInput
from solar.files.output import check_new, whole, write_text

from .bank import choose, topics
from .canvas import canvas_zip
from .moodle import moodle_xml
from .papers import papers_html
from .terminal import practise
from .versions import Quiz, make_versions

MOST_VERSIONS = 500
SEEDS = 10**18  # too many for a student to try


def quiz(options: Namespace) -> None:
    path = options.export
    if not options.topics:
        if path or options.json:
            raise BadInput("name a topic too, such as lighting or all. `solar quiz` lists them.")
        for topic, makers in topics().items():
            print(f"{topic:17}{' '.join(makers)}")
        return
    if not 1 <= options.versions <= MOST_VERSIONS:
        raise BadInput(f"--versions is from 1 to {MOST_VERSIONS}.")
    if path:
        check_new(path, ".xml", ".zip", ".html")
        if path.suffix.lower() == ".html":
            check_new(answers_beside(path), ".html")

    makers = choose(options.topics)
    seed = options.seed or str(secrets.randbelow(SEEDS))
    made = {name: make_versions(name, maker, options.versions, seed) for name, maker in makers.items()}
    if not options.seed:
        print(f"For the same questions again, add --seed {seed}", file=sys.stderr)
    if options.json:
        print(msgspec.json.encode([each for versions in made.values() for each in versions]).decode())
    if path:
        export(made, path, seed)
        print(f"Wrote {path}", file=sys.stderr)
    if not (path or options.json):
        practise([each for paper in zip(*made.values(), strict=True) for each in paper])


def answers_beside(papers: Path) -> Path:
    return papers.with_name(f"{papers.stem}-answers.html")


def export(made: Quiz, path: Path, seed: str) -> None:
    with whole(path) as draft:
        match path.suffix.lower():
            case ".xml":
                draft.write_bytes(moodle_xml(made))
            case ".zip":
                draft.write_bytes(canvas_zip(made, path.stem))
            case _:
                draft.write_text(papers_html(made, path.stem), encoding="utf-8")
                write_text(answers_beside(path), papers_html(made, path.stem, seed))
                print(f"Wrote {answers_beside(path)}. Keep it private.", file=sys.stderr)

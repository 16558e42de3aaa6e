"""What Sphinx is given: the docs, with places for the buttons, and a page for each source file."""

import re
import shutil
from pathlib import Path

from solar.tools.exercises.catalogue import exercises, steps

from .archives import ROOT

PAGES = "README.md", "docs/*.md", "docs/notes/*.md", "solar/data/maps/CREDITS.md"
LANGUAGES = {
    ".py": "python",
    ".vert": "glsl",
    ".frag": "glsl",
    ".glsl": "glsl",
    ".toml": "toml",
    ".txt": "text",
    "": "text",
}
LINK = re.compile(r"(?<=\]\()(?!http)[^)#\s]+(?=\))")


def write_pages(folder: Path, can_run: bool) -> None:
    shutil.copytree(ROOT / "docs/figures", folder / "docs/figures", copy_function=shutil.copyfile)
    sources = {*ROOT.glob("solar/[a-z]*.py"), *steps().values()}
    for page in (path for pattern in PAGES for path in ROOT.glob(pattern)):
        text = page.read_text(encoding="utf-8")
        if can_run and page.name[0].isdigit():
            text = with_playgrounds(text, int(page.name[:2]))
        if can_run and page.name == "project.md":
            text = text.replace("\n## ", '\n<div class="projects"></div>\n\n## ', 1)

        def to_its_page(link: re.Match[str], page: Path = page) -> str:
            target = (page.parent / link[0]).resolve()
            if target.suffix not in LANGUAGES:
                return link[0]
            sources.add(target)
            return f"{link[0]}.md"

        write(folder / page.relative_to(ROOT), with_contents(page, LINK.sub(to_its_page, text)))
    for source in sources:
        name = source.relative_to(ROOT).as_posix()
        write(folder / name, source.read_text(encoding="utf-8"))
        write(folder / f"{name}.md", source_page(source, name, can_run))


def write(path: Path, text: str) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, encoding="utf-8")


def playground(kind: str, name: str, replaces_listing: bool = False) -> str:
    classes = "playground over-listing" if replaces_listing else "playground"
    return f'<div class="{classes}" data-{kind}="{name}"></div>\n\n'


def source_page(source: Path, name: str, can_run: bool) -> str:
    run = playground("step", name, replaces_listing=True) if can_run and source in steps().values() else ""
    listing = f"```{{literalinclude}} {source.name}\n:language: {LANGUAGES[source.suffix]}\n:linenos:\n```\n"
    download = f"{{download}}`Download it <{source.name}>`"
    return f"---\norphan: true\n---\n# `{name}`\n\n{download}\n\n{run}{listing}"


def with_playgrounds(text: str, chapter: int) -> str:
    """A step's goes above its whole listing, or failing that above the command that runs it."""
    for path in steps().values():
        if int(path.name[:2]) != chapter:
            continue
        name = f"docs/steps/{path.name}"
        whole = f"```python\n{path.read_text(encoding='utf-8').strip()}\n```"
        if whole in text:
            text = text.replace(whole, playground("step", name, replaces_listing=True) + whole)
        else:
            start = text.rindex("```sh", 0, text.index(f"python {name}"))
            text = text[:start] + playground("step", name) + text[start:]

    for exercise in exercises().values():
        goal = f"![The goal](../figures/goal-{exercise.name}.jpg)\n\n"
        if goal not in text:
            continue
        before, after = text.split(goal)
        if exercise.needs_desktop:
            command = f"solar exercise {exercise.number} mine.py"
            notice = f"This one needs the desktop: {exercise.needs_desktop} Check it with `{command}`."
            after = f'{notice}\n\n<div data-exercise="{exercise.name}"></div>\n\n{after}'
        else:
            after = after.replace("</details>", playground("solution", exercise.name) + "</details>", 1)
            after = playground("exercise", exercise.name) + after
        text = before + goal + after
    return text


def with_contents(page: Path, text: str) -> str:
    """A page's tables of links are the contents, so that there is only one list to keep."""
    if page.name != "README.md":
        return text
    pages = re.findall(r"(?m)^\| \[[^]]*\]\(([\w/-]+)\.md\) \|", text)
    pages = [name for name in pages if not re.search(r"/\d", name)]  # chapters go under the notes
    if page.parent == ROOT:
        pages += ["docs/contributing", "docs/changelog", "solar/data/maps/CREDITS", "licences"]
    return text + "\n```{toctree}\n:hidden:\n" + "\n".join(pages) + "\n```\n"

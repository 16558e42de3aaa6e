"""The buttons and sliders, as rows of text, made from the table of keys, and so from the switches."""

from collections.abc import Iterator

from solar.classroom import dials
from solar.classroom.keys import KEYS, Key
from solar.classroom.panels import brief
from solar.classroom.session import Session
from solar.files.switches import DIALS, SWITCHES, TERMS
from solar.overlay.text import Panel, Row, Text

LISTED = 15  # steps at a time
STAGES = [title for title in KEYS if title != "Dials"]


def corner(session: Session) -> Panel:
    menu = Text("☰", "key" if session.panel in STAGES else "plain", action=("panel", ""))
    if not session.lesson:
        return ((menu,),)
    place = Text(f"{session.index + 1}/{len(session.lesson.steps)}", action=("panel", "steps"))
    return ((Text("◀", action=("key", "PageUp")), place, Text("▶", action=("key", "PageDown")), menu),)


def open_panel(session: Session) -> Panel:
    if session.panel == "steps":
        return tuple(step_rows(session))
    if not session.panel:
        return ()
    tabs = [Text(name, "key" if name == session.panel else "dim", action=("panel", name)) for name in STAGES]
    rows = [row for key in KEYS[session.panel] for row in buttons(session, key)]
    rows += [slider(session, name) for name, (stage, _) in DIALS.items() if stage == session.panel]
    return (tuple(tabs[:4]), tuple(tabs[4:]), (), *rows)


def of_the_step(session: Session) -> Panel:
    """Only those that the step names, side by side."""
    cells: list[Text] = []
    for name in session.step.controls if session.step else ():
        value = "camera.projection" if name == "projection" else f"view.{name}"
        keys = [key for stage in STAGES for key in KEYS[stage] if key.value == value and key.action]
        rows = (
            [slider(session, name)]
            if name in DIALS
            else [row for key in keys[:1] for row in buttons(session, key)]
        )
        cells += [Text("  ·  ", "dim")] * bool(cells and rows)
        cells += [cell for row in rows for cell in row if cell.words or cell.slider is not None]
    return (tuple(cells),) if cells else ()


def buttons(session: Session, key: Key) -> Iterator[Row]:
    """One for each of the row's keys. It is green when on, and says which of several choices is in force."""
    names, switch = key.names.split(), key.value.removeprefix("view.")
    labels = key.does.split(", ") if len(names) > 1 else [key.does]
    value = getattr(session.scene.view, switch) if switch in SWITCHES else None
    for number, (name, label) in enumerate(zip(names, labels, strict=True) if key.action else ()):
        if switch == "terms":
            on = TERMS[number] in session.scene.view.terms
        elif switch == "camera.projection":
            on, label = False, f"projection: {session.scene.file.camera.projection}"
        else:
            on, label = value is True, f"{switch}: {value}" if isinstance(value, str) and value else label
        shown = Text(name.replace("Page", "Pg"), "key", mono=True)
        yield shown, Text(label, "good" if on else "plain", action=("key", name)), Text("")


def slider(session: Session, name: str) -> Row:
    value, share = dials.position(session, name)
    label = Text(f"{name} {brief(float(f'{value:.3g}'))}".ljust(len(name) + 5, "\N{FIGURE SPACE}"))
    return (
        Text(DIALS[name][1], "key", mono=True),
        Text("", action=("dial", name), slider=round(share, 3)),
        label,
    )


def step_rows(session: Session) -> Iterator[Row]:
    steps = session.lesson.steps if session.lesson else []
    first = max(0, min(session.index - LISTED // 2, len(steps) - LISTED))
    for index, step in list(enumerate(steps))[first : first + LISTED]:
        words = " ".join(step.caption.split()) or "(no caption)"
        words = f"{index + 1}. {words if len(words) < 38 else words[:36] + '…'}"
        yield (
            Text(words, "key" if index == session.index else "plain", wraps=False, action=("step", index)),
        )

"""The buttons and sliders, as rows of text, made from the table of keys, and so from the switches."""

from collections.abc import Iterator

from solar.files.schema.switches import DIALS
from solar.tools.viewer.input import dials
from solar.tools.viewer.input.keys import KEYS, Key, spelled
from solar.tools.viewer.screen.status import brief
from solar.tools.viewer.session import Session
from solar.tools.viewer.text.panel import Panel, Row, Text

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
    return (tuple(tabs[:3]), tuple(tabs[3:6]), (*tabs[6:], Text("")), (), *rows)


def of_the_step(session: Session) -> Panel:
    """Only those that the step names, side by side."""
    cells: list[Text] = []
    for name in session.step.controls if session.step else ():
        rows = [slider(session, name)] if name in DIALS else buttons(session, key_of(name))
        cells += [cell for row in rows for cell in (Text(" "), *row)]
    return (tuple(cells[1:]),) if cells else ()


def key_of(control: str) -> Key:
    """The first that changes it. The lamp has none: it has a handle."""
    values = f"view.{control}", f"camera.{control}"
    return next((key for stage in STAGES for key in KEYS[stage] if key.value in values), Key("", ""))


def buttons(session: Session, key: Key) -> Iterator[Row]:
    """One for each of the row's keys. It is green when on, and says which of several choices is in force."""
    scene, names, switch = session.scene, key.names.split(), key.value.partition(".")[2]
    labels = key.does.split(", ") if len(names) > 1 else [key.does]
    value = getattr(scene.file.camera if switch == "projection" else scene.view, switch, None)
    for name, label in zip(names, labels, strict=True) if key.action else ():
        on = label in scene.view.terms if switch == "terms" else value is True and len(names) == 1
        words = f"{switch}: {value}" if isinstance(value, str) and value else label
        yield cap(name), Text(words, "good" if on else "plain", action=("key", name))


def slider(session: Session, name: str) -> Row:
    value, share = dials.position(session, name)
    label = Text(f"{name} {brief(float(f'{value:.3g}'))}".ljust(len(name) + 5, "\N{FIGURE SPACE}"))
    return cap(DIALS[name][1]), Text("", action=("dial", name), slider=round(share, 3)), label


def cap(name: str) -> Text:
    return Text(spelled(name), "dim", mono=True, is_key=True)


def step_rows(session: Session) -> Iterator[Row]:
    steps = session.lesson.steps if session.lesson else []
    first = max(0, min(session.index - LISTED // 2, len(steps) - LISTED))
    for index, step in list(enumerate(steps))[first : first + LISTED]:
        words = " ".join(step.caption.split()) or "(no caption)"
        words = f"{index + 1}. {words if len(words) < 38 else words[:36] + '…'}"
        ink = "key" if index == session.index else "plain"
        yield (Text(words, ink, wraps=False, action=("step", index)),)

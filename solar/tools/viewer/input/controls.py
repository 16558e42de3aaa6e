"""The buttons and sliders, as rows of text, made from the table of keys, and so from the switches."""

from collections.abc import Iterator

from solar.files.schema.switches import DIALS

from ..screen.status import in_words
from ..session import Session
from ..text.buttons import GoToStep, OpenPanel, PressKey, SlideDial
from ..text.panel import Panel, Row, Text
from . import dials
from .keys import KEYS, Key, spelled

STEPS_LISTED = 15
STAGES = [title for title in KEYS if title != "Dials"]


def corner(session: Session) -> Panel:
    menu = Text("☰", "accent" if session.panel in STAGES else "plain", button=OpenPanel(""))
    if not session.lesson:
        return ((menu,),)
    place = Text(f"{session.index + 1}/{len(session.lesson.steps)}", button=OpenPanel("steps"))
    return ((Text("◀", button=PressKey("PageUp")), place, Text("▶", button=PressKey("PageDown")), menu),)


def open_panel(session: Session) -> Panel:
    panel = session.panel
    if panel == "steps":
        return tuple(step_list(session))
    if not panel:
        return ()
    tabs = tuple(Text(name, "accent" if name == panel else "dim", button=OpenPanel(name)) for name in STAGES)
    rows = [row for key in KEYS[panel] for row in buttons(session, key)]
    rows += [slider(session, name) for name, (stage, _) in DIALS.items() if stage == panel]
    return (tabs[:3], tabs[3:6], (*tabs[6:], Text("")), (), *rows)


def step_controls(session: Session) -> Panel:
    """The controls that the lesson's step names, side by side."""
    step = session.step
    if not step:
        return ()
    rows: list[Row] = []
    if step.program:
        rows.append((keycap("!"), Text(f"▶ run {step.program.name}", "accent", button=PressKey("!"))))
    for name in step.controls:
        if name in DIALS:  # "lamp" brings "lamp_height"
            rows += [slider(session, dial) for dial in DIALS if dial.startswith(name)]
        else:
            keys = (key for stage in STAGES for key in KEYS[stage] if key.value.endswith(f".{name}"))
            rows += buttons(session, next(keys))
    cells = [cell for row in rows for cell in (Text(" "), *row)]
    return (tuple(cells[1:]),) if cells else ()


def buttons(session: Session, key: Key) -> Iterator[Row]:
    """One for each of the row's keys. It is green when on, and says which of several choices is in force."""
    names = key.names.split()
    labels = key.does.split(", ", len(names) - 1)
    switch = key.value.partition(".")[2]
    value = getattr(session.scene.file.camera if switch == "projection" else session.view, switch, None)
    for name, label, _ in zip(names, labels, key.actions, strict=False):  # a walking key has no action
        on = label in session.view.terms if switch == "terms" else value is True and len(names) == 1
        words = in_words(switch, value) if isinstance(value, str) and value else label
        yield keycap(name), Text(words, "good" if on else "plain", button=PressKey(name))


def slider(session: Session, name: str) -> Row:
    knob = Text("", button=SlideDial(name), slider=round(dials.slider_position(session, name), 3))
    label = dials.label(session, name).ljust(len(name) + 6, "\N{FIGURE SPACE}")  # so that the row holds still
    return keycap(DIALS[name][1]), knob, Text(label)


def keycap(name: str) -> Text:
    return Text(spelled(name), "dim", mono=True, is_keycap=True)


def step_list(session: Session) -> Iterator[Row]:
    steps = session.lesson.steps if session.lesson else []
    first = max(0, min(session.index - STEPS_LISTED // 2, len(steps) - STEPS_LISTED))
    for index, step in enumerate(steps[first : first + STEPS_LISTED], first):
        caption = " ".join((step.slide.title or step.slide.caption).split()) or "(no caption)"
        if len(caption) > 31:
            caption = caption[:30] + "…"
        colour = "accent" if index == session.index else "plain"
        words = f"{index + 1}. {caption}"
        yield (Text(words, colour, wraps=False, button=GoToStep(index), font=step.slide.font),)

"""Which assignment is this work for, when the marker has not said?"""

from collections import Counter

from solar.files.documents import shipped_names
from solar.files.errors import BadInput
from solar.tools.grading.archives import Entry, Unreadable, opened_up
from solar.tools.grading.assignments import ASSIGNMENTS, Assignment, load_assignment
from solar.tools.grading.cutting import todo
from solar.tools.grading.submissions import is_given, is_renamed, marker_of, text_of


def assignment_of(class_entries: list[list[Entry]]) -> Assignment:
    """The one that most of the class is sure of. Only its name is taken from a handout."""
    shipped = [load_assignment(name) for name in shipped_names(ASSIGNMENTS)]
    shipped.sort(key=lambda assignment: len(assignment.tasks))
    named: Counter[str] = Counter()
    guessed: Counter[str] = Counter()
    for handed_in in class_entries:
        try:
            if marker := marker_of(entries := opened_up(handed_in)):
                named[marker[0]] += 1
            else:
                guessed.update(guess(entries, shipped))
        except Unreadable:
            continue
    votes = (named or guessed).most_common(2)
    if not votes or (len(votes) == 2 and votes[0][1] == votes[1][1] and not named):
        advice = "Check the path, or give --assignment NAME."
        raise BadInput(f"I cannot tell which assignment this work is for. {advice}")
    if votes[0][0] not in shipped_names(ASSIGNMENTS):
        raise BadInput(f"this work is for {votes[0][0][:200]!r}. Give that file: --assignment FILE")
    return load_assignment(votes[0][0])


def guess(entries: list[Entry], shipped: list[Assignment]) -> list[str]:
    """Edited files alone mean the smallest assignment that has them. A whole folder also holds given ones."""
    files = {task.file for assignment in shipped for task in assignment.tasks}
    found = {
        file: entry
        for file in files
        for entry in entries
        if is_renamed(entry.name.name, file) and not is_given(entry, file)
    }
    if not any(entry.name.name in ("main.py", "renderer.py") for entry in entries):
        return [a.name for a in shipped if found and found.keys() <= {task.file for task in a.tasks}][:1]
    lines = "\n".join(map(text_of, found.values())).splitlines()
    left = {line.strip() for line in lines if "TODO: task" in line}
    fitting = [a.name for a in shipped if left <= {todo(n, task) for n, task in enumerate(a.tasks, 1)}]
    return fitting if len(fitting) == 1 else []

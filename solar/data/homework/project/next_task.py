"""Says which task is next. You need not change this file."""

import json
import sys
from pathlib import Path

TOP = Path(__file__).resolve().parent.parent
TASKS = json.loads((TOP / "handout.json").read_text(encoding="utf-8"))["tasks"]

for number, task in enumerate(TASKS, 1):
    if task["todo"] in (TOP / task["file"]).read_text(encoding="utf-8", errors="replace"):
        print(f"Next: task {number} of {len(TASKS)}, {task['name']} in {task['file']}. See README.md.")
        print("If you have done it, delete its TODO line.")
        break


def explain(kind, error, traceback):
    if kind is NotImplementedError:
        sys.exit("Nothing can be drawn until the Python tasks are written. pytest shows your progress.")
    sys.__excepthook__(kind, error, traceback)


sys.excepthook = explain

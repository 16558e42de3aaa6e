"""Tells the page when a line that the reader has edited in the core comes into use."""

import ast
import json
import sys
from types import CodeType

import host
from folders import CHECKOUT

TOP_LEVEL = "<module>"  # as Python names that code


def watch(edited: dict[str, str], originals: dict[str, str]) -> None:
    changed = {}
    for file, text in edited.items():
        if file.endswith(".py"):
            changed[str(CHECKOUT / file)] = file, changed_names(originals[file], text)

    def on_start(code: CodeType, _offset: int) -> object:
        file, names = changed.get(code.co_filename, ("", ()))
        if code.co_qualname in names:
            host.tell(json.dumps({"type": "edit used", "file": file}))
        return sys.monitoring.DISABLE  # for this function, so it costs nothing from then on

    if changed:
        tool = sys.monitoring.COVERAGE_ID
        sys.monitoring.use_tool_id(tool, "solar")
        sys.monitoring.register_callback(tool, sys.monitoring.events.PY_START, on_start)
        sys.monitoring.set_events(tool, sys.monitoring.events.PY_START)


def changed_names(original: str, edited: str) -> set[str]:
    try:
        before, after = definitions(original), definitions(edited)
    except (SyntaxError, ValueError):  # the error is shown in that file, if it is imported
        return set()
    changed = {name for name in after if after[name] != before.get(name)}
    if before.keys() - after.keys():  # a function is gone
        changed.add(TOP_LEVEL)
    return changed


def definitions(text: str) -> dict[str, str]:
    """The code of each function and method, and of all else together. Comments and spacing do not count."""
    found = {}
    module = ast.parse(text)
    for scope in module, *(node for node in module.body if isinstance(node, ast.ClassDef)):
        prefix = f"{scope.name}." if isinstance(scope, ast.ClassDef) else ""
        for node in [node for node in scope.body if isinstance(node, ast.FunctionDef)]:
            found[prefix + node.name] = ast.dump(node)
            scope.body.remove(node)
    return found | {TOP_LEVEL: ast.dump(module)}

"""A lecturer's private Python file as students get it. It is built from what is allowed, and not cut down."""

import ast

from solar.files.errors import BadInput

from ..setting.cutting import stub
from ..setting.own_tasks import imported


def starter(file: str, text: str, todos: dict[str, str], give: set[str], private_modules: set[str]) -> str:
    """Its imports, each task's signature and docstring, what those signatures need, and what is in `give`."""
    statements = ast.parse(text).body
    functions = {node.name: node for node in statements if isinstance(node, ast.FunctionDef)}
    tasks = {functions[name]: todo for name, todo in todos.items()}
    kept = [node for node in statements if is_import(node) and not imported(node) & private_modules]
    known = set(todos).union(*map(names_bound, kept))

    waiting = sorted(give.union(*(names_read(node.args, node.returns) for node in tasks)))
    for name in waiting:  # which grows
        definitions = [node for node in statements if name in names_bound(node)]
        if name in known or not (definitions or name in give):  # it is there already, or is built in
            continue
        if len(definitions) != 1 or names_bound(definitions[0]) != {name} or not is_plain(definitions[0]):
            raise BadInput(f"{file}: the handout needs {name}. Define it in this file, once and by itself.")
        if isinstance(definitions[0], ast.FunctionDef) and name not in give:
            raise BadInput(f"{file}: the handout needs {name}. If students may see it, list it under `give`.")
        known.add(name)
        kept += definitions
        waiting += names_read(*definitions)

    starter = ""
    for node in statements:
        gap = "\n" if is_import(node) else "\n\n\n"
        if isinstance(node, ast.FunctionDef) and node in tasks:
            starter += gap + stub(text, node, tasks[node])
        elif node in kept:
            starter += gap + ast.unparse(node)  # which leaves out its comments
    return starter.lstrip() + "\n"


def is_import(node: ast.stmt) -> bool:
    return isinstance(node, ast.Import | ast.ImportFrom)


def is_plain(node: ast.stmt) -> bool:
    return isinstance(node, ast.Assign | ast.AnnAssign | ast.ClassDef | ast.FunctionDef)


def names_bound(node: ast.stmt) -> set[str]:
    if isinstance(node, ast.ClassDef | ast.FunctionDef):
        return {node.name}
    if isinstance(node, ast.Import | ast.ImportFrom):
        return {alias.asname or alias.name.partition(".")[0] for alias in node.names}
    return names_in(node, ast.Store) - local_names(node)


def names_read(*nodes: ast.AST | None) -> set[str]:
    """The names that these take from the file round them."""
    return set().union(*(names_in(node, ast.Load) - local_names(node) for node in nodes if node))


def local_names(tree: ast.AST) -> set[str]:
    """Of the functions and comprehensions in it."""
    names = set()
    for node in ast.walk(tree):
        if isinstance(node, ast.FunctionDef | ast.Lambda | ast.comprehension):
            names |= names_in(node, ast.Store)
            names |= {part.arg for part in ast.walk(node) if isinstance(part, ast.arg)}
    return names


def names_in(tree: ast.AST, use: type) -> set[str]:
    return {node.id for node in ast.walk(tree) if isinstance(node, ast.Name) and isinstance(node.ctx, use)}

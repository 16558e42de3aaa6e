"""A lecturer's private Python file as students get it. It is built from what is allowed, and not cut down."""

import ast
from symtable import symtable

from solar.files.errors import BadInput

from ..assignments.cutting import stub
from ..assignments.own_tasks import imported

IMPORT = ast.Import | ast.ImportFrom
DEFINITION = ast.Assign | ast.AnnAssign | ast.ClassDef | ast.FunctionDef


def starter(file: str, text: str, todos: dict[str, str], give: set[str], private_modules: set[str]) -> str:
    """Its imports, each task's signature and docstring, what those signatures need, and what is in `give`."""
    statements = ast.parse(text).body
    kept: dict[ast.stmt, str] = {}  # with the code of each, which unparse() gives without comments
    for node in statements:
        if isinstance(node, ast.FunctionDef) and node.name in todos:
            kept[node] = stub(node, todos[node.name])
        elif isinstance(node, IMPORT) and not imported(node) & private_modules:
            kept[node] = ast.unparse(node)

    known = set().union(*map(names_bound, kept))
    waiting = sorted(give.union(*map(names_read, kept.values())))
    for name in waiting:  # which grows
        definitions = [node for node in statements if name in names_bound(node)]
        if name in known or not (definitions or name in give):  # it is there already, or is built in
            continue
        if list(map(names_bound, definitions)) != [{name}] or not isinstance(definitions[0], DEFINITION):
            raise BadInput(f"{file}: the handout needs {name}. Define it in this file, once and by itself.")
        (node,) = definitions
        if isinstance(node, ast.FunctionDef) and name not in give:
            raise BadInput(f"{file}: the handout needs {name}. If students may see it, list it under `give`.")
        known.add(name)
        kept[node] = ast.unparse(node)
        waiting += names_read(kept[node])

    code = ""
    for node in sorted(kept, key=statements.index):
        gap = "\n" if isinstance(node, IMPORT) else "\n\n\n"
        code += gap + kept[node]
    return code.lstrip() + "\n"


def names_bound(node: ast.stmt) -> set[str]:
    symbols = symtable(ast.unparse(node), "", "exec").get_symbols()
    return {symbol.get_name() for symbol in symbols if symbol.is_local()}


def names_read(code: str) -> set[str]:
    """The names that it takes from the file round it."""
    names = set()
    scopes = [symtable(code, "", "exec")]
    for scope in scopes:  # which grows
        scopes += scope.get_children()
        names |= {
            each.get_name() for each in scope.get_symbols() if each.is_global() and each.is_referenced()
        }
    return names

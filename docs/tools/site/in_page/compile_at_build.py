"""Compile each module that a run imports, so that no browser has to. The build runs this in Pyodide."""

import os
import py_compile
import sys
import zipfile
from importlib import import_module, invalidate_caches
from pathlib import Path

sys.dont_write_bytecode = True
invalidate_caches()
for name in "page", *os.environ["MODULES"].split():
    import_module(name)

files = {str(getattr(module, "__file__", "")) for module in list(sys.modules.values())}
(standard,) = [entry for entry in sys.path if entry.endswith(".zip")]
with zipfile.ZipFile(standard) as archive:
    archive.extractall("/stdlib")

for file in sorted(file for file in files if file.endswith(".py")):
    if file.startswith("/checkout/"):  # the reader can edit these, so each is checked against its source
        py_compile.compile(file, doraise=True, invalidation_mode=py_compile.PycInvalidationMode.CHECKED_HASH)
    else:
        source = Path(file.replace(standard, "/stdlib"))
        py_compile.compile(str(source), f"{source}c", file, doraise=True)
        source.unlink()

"""Runs the tests of the tasks that you have begun, and says which is next."""

import re

import pytest

from solar.next_task import LEFT, TASKS, announcement


def task_of(test):
    """A test is named after its function, or has the task's name in its [brackets]."""
    names = [task["name"] for task in TASKS]
    named = [name for name in names if test.name.startswith(f"test_{name}_") or f"[{name}-" in test.name]
    return max(named, key=len, default=None)


def pytest_collection_modifyitems(items):
    begun = {task["name"] for task in TASKS if task not in LEFT}
    items[:] = [test for test in items if task_of(test) in begun]


def pytest_sessionfinish(session):
    if LEFT:
        session.exitstatus = pytest.ExitCode.TESTS_FAILED


def pytest_terminal_summary(terminalreporter):
    if LEFT:
        terminalreporter.write_line(announcement())


@pytest.fixture(scope="session")
def context():
    """OpenGL, in which pow() of a negative number shows. GLSL leaves that undefined, and drivers differ."""
    from OpenGL import GL as gl

    from solar.files.errors import Failure
    from solar.tools.rendering.gpu.offscreen import offscreen_context

    def strictly(shader, text, real=gl.glShaderSource):
        real(
            shader,
            re.sub("(#version.*)", r"\1\n#define pow(x, y) pow(abs(x), y)\n#line 2", text, count=1)
            if isinstance(text, str)
            else text,
        )

    try:
        with offscreen_context(), pytest.MonkeyPatch.context() as patch:
            patch.setattr(gl, "glShaderSource", strictly)
            yield
    except Failure as error:
        pytest.skip(str(error))

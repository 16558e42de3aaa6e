"""Runs the tests of the tasks that you have begun, names a mistake if it can, and says which task is next."""

import re

import pytest
from progress import LEFT, TASKS, announcement

diagnosis = {}  # of the first task that fails: a later one may only inherit its mistake


def is_about(test, name):
    """A test is named after its function, or has the task's name in its [brackets]."""
    return test.name.startswith(f"test_{name}_") or f"[{name}-" in test.name


def task_of(test):
    named = [task for task in TASKS if is_about(test, task["name"])]
    return max(named, key=lambda task: len(task["name"]), default=None)


def pytest_collection_modifyitems(items):
    begun = [task for task in TASKS if task not in LEFT]
    items[:] = [test for task in begun for test in items if task_of(test) is task]


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item, call):
    report = yield
    task = task_of(item)
    if report.failed and call.when == "call" and not diagnosis and task["kind"] != "example":
        from diagnosis import diagnose

        diagnosis[task["name"]] = diagnose(task)
    return report


def pytest_sessionfinish(session):
    if LEFT:
        session.exitstatus = pytest.ExitCode.TESTS_FAILED


def pytest_terminal_summary(terminalreporter):
    for name, mistakes in diagnosis.items():
        for mistake in mistakes:
            terminalreporter.write_line(f"{name}: {mistake}", bold=True)
    if LEFT:
        terminalreporter.write_line(announcement())


@pytest.fixture(scope="session")
def context():
    """OpenGL, in which pow() of a negative number shows. GLSL leaves that undefined, and drivers differ."""
    from OpenGL import GL as gl

    from solar.files.errors import Failure
    from solar.tools.rendering.gpu.offscreen import offscreen_context

    def strictly(shader, text, real=gl.glShaderSource):
        if isinstance(text, str):
            text = re.sub("(#version.*)", r"\1\n#define pow(x, y) pow(abs(x), y)\n#line 2", text, count=1)
        real(shader, text)

    try:
        with offscreen_context(), pytest.MonkeyPatch.context() as patch:
            patch.setattr(gl, "glShaderSource", strictly)
            yield
    except Failure as error:
        pytest.skip(str(error))

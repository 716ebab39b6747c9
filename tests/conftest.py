import compileall
import gc
import json
import os
import shlex
from pathlib import Path
from unittest import mock

import pytest
from hypothesis import HealthCheck, settings
from typer.testing import CliRunner

import analyzer
from analyzer.cli.app import app_with

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


APP = app_with()


def pytest_sessionstart(session):
    gc.set_threshold(100_000, 100)  # as the command does
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # the tests already use every core
    # Many tests start a process, and each would compile the package if it may not write bytecode.
    if not hasattr(session.config, "workerinput"):
        compileall.compile_dir(Path(analyzer.__file__).parent, quiet=2)


class Cli:
    """Runs a command line in this process, in an empty folder."""

    def __call__(self, line, status=0, stdin=None):
        ran = CliRunner().invoke(APP, shlex.split(line), input=stdin, catch_exceptions=False)
        assert ran.exit_code == status, ran.output
        return ran

    def json(self, line, status=0, stdin=None):
        return json.loads(self(f"{line} --format json", status, stdin).stdout)

    def error(self, line, stdin=None):
        ran = self(line, 2, stdin)
        assert ran.stdout == ""
        return ran.stderr


@pytest.fixture
def cli(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("COLUMNS", "80")
    return Cli()


@pytest.fixture
def write(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def write(name, content):
        Path(name).write_bytes(content if isinstance(content, bytes) else content.encode())
        return Path(name)

    return write


@pytest.fixture(autouse=True)
def own_environment():
    """The page's workers set variables, which a later test's process must not inherit."""
    with mock.patch.dict(os.environ):
        yield

"""Every example in the manual is run."""

import doctest
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

import analyzer

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
WITH_EXAMPLES = [page for page in PAGES if re.search("```(console|pycon)", page.read_text("utf-8"))]


def run_session(session):
    """Run each `$` line. Output is compared where it is shown, with ... for any text."""
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    for command, shown in re.findall(r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", session, re.MULTILINE):
        environment = os.environ | {"PATH": path, "COLUMNS": "80"}
        ran = subprocess.run(command, shell=True, capture_output=True, text=True, env=environment)
        assert ran.returncode == int(command.endswith("# exit 1")), command + ran.stderr
        assert "Traceback" not in ran.stderr
        assert doctest.OutputChecker().check_output(shown or "...", ran.stdout, doctest.ELLIPSIS), (
            ran.stdout
        )


@pytest.mark.parametrize("page", WITH_EXAMPLES, ids=lambda page: page.name)
def test_examples(page, write):
    text = page.read_text("utf-8")
    for info, body in re.findall(r"^```(.+)\n((?:.*\n)*?)```", text, re.MULTILINE):
        if "file=" in info:
            write(info.partition("file=")[2], body)
        elif info == "console":
            run_session(body)
    examples = doctest.DocTestParser().get_doctest(text, {}, page.name, str(page), 0)
    assert doctest.DocTestRunner().run(examples).failed == 0


def test_every_figure_is_fresh():
    synced = analyzer.sync(PAGES, check=True)
    assert synced.markers > 10
    assert synced.stale == []


def test_links_lead_somewhere():
    for page in PAGES:
        for target, anchor in re.findall(
            r"\]\((?!https:)([^)#]+)#?([^)]*)\)", page.read_text("utf-8")
        ):
            assert (page.parent / target).exists(), target
            assert (
                not anchor
                or f"# {anchor.replace('-', ' ')}\n"
                in (page.parent / target).read_text("utf-8").lower()
            )


def test_the_citation_file_has_this_version():
    assert f"version: {analyzer.__version__}\n" in (ROOT / "CITATION.cff").read_text()

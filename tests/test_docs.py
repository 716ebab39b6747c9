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
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted((ROOT / "docs").glob("*.md"))]
WITH_EXAMPLES = [page for page in PAGES if re.search("```(console|pycon)", page.read_text("utf-8"))]


def run_session(session):
    """Run each `$` line, and compare all that a terminal would show. ... stands for any text."""
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    for command, shown in re.findall(r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", session, re.MULTILINE):
        environment = os.environ | {"PATH": path, "COLUMNS": "80"}
        streams = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
        ran = subprocess.run(command, shell=True, text=True, env=environment, **streams)
        status = re.search(r"# exit (\d)$", command)
        assert ran.returncode == int(status[1] if status else 0), command + ran.stdout
        assert "Traceback" not in ran.stdout
        assert not shown or re.search(r"\w", shown), f"{command} shows nothing to check"
        assert doctest.OutputChecker().check_output(shown, ran.stdout, doctest.ELLIPSIS), ran.stdout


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


def test_examples_use_only_public_names():
    imports = [line for page in PAGES for line in re.findall(r">>> (?:from|import) (\S+)", page.read_text("utf-8"))]  # fmt: skip
    assert "threecard" in imports
    assert [name for name in imports if name.startswith(("analyzer.", "threecard."))] == []


def test_every_figure_is_fresh():
    synced = analyzer.sync(PAGES, check=True)
    assert synced.markers > 10
    assert synced.stale == []


def test_links_lead_somewhere():
    for page in PAGES:
        for target, anchor in re.findall(
            r"\]\((?!https:)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")
        ):
            target = target or page.name
            assert (page.parent / target).exists(), target
            assert not anchor or f"# {anchor.replace('-', ' ')}\n" in (
                page.parent / target
            ).read_text("utf-8").lower().replace("-", " "), (page.name, anchor)


def test_the_citation_file_has_this_version():
    assert f"version: {analyzer.__version__}\n" in (ROOT / "CITATION.cff").read_text()


def test_the_files_and_classes_that_contributors_are_sent_to_exist():
    glossary, architecture = ((ROOT / "docs" / page).read_text("utf-8") for page in ("glossary.md", "architecture.md"))  # fmt: skip
    classes = re.findall(r"\| `(\w+)`.* \| `(\S+\.py)` \|", glossary)
    assert len(classes) > 15
    for name, file in classes:
        assert re.search(rf"(?m)^(class {name}\b|{name} =)", (ROOT / "analyzer" / file).read_text("utf-8")), name  # fmt: skip
    for file in re.findall(r"`([\w/]+\.(?:py|toml))`", architecture):
        assert (
            (ROOT / file).exists() or (ROOT / "analyzer" / file).exists() or file == "builtin.toml"
        ), file


def test_no_cell_of_a_table_holds_a_paragraph():
    for page in PAGES:
        shown = re.sub(r"\]\([^)]*\)|<!--.*?-->|[`\[]", "", page.read_text("utf-8"))
        cells = [cell.strip() for row in re.findall(r"(?m)^\|.*", shown) for cell in row.split("|")]
        assert [cell for cell in cells if len(cell) > 140] == [], page.name

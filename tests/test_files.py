"""The user's files survive whatever goes wrong."""

import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest

import analyzer

STALE = "It is <!-- threecard figure=pair_plus.house_edge -->9%<!-- /threecard -->.\n"
TABLE = "Ante Bonus\nStraight flush 5 to 1\nThree of a kind 4 to 1\nStraight 1 to 1\n"
GAME = "[pair_plus]  # ours\npair = 1\nflush = 4\n"
needs_posix = pytest.mark.skipif(
    not os.path.exists("/dev/full"), reason="needs signals and /dev/full"
)


def test_a_failed_write_leaves_the_old_file_whole(cli, write, monkeypatch):
    def full(descriptor):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(os, "fsync", full)
    old = write("report.md", "old")
    assert "No space" in cli.error("report 40-30-6-4-1 -o report.md --no-verify")
    assert (old.read_text(), os.listdir()) == ("old", ["report.md"])


@pytest.mark.parametrize(
    "line",
    [
        "report p.md -o p.md", "report standard ./p.md -o link.md", "report link.md -o p.md", "report g.toml -o hard.md",
        "read g.toml --save g.toml", "design g.toml --edge 0%..99% --save g.toml",
    ],
)  # fmt: skip
def test_an_output_never_replaces_an_input(cli, write, line):
    page, game = write("p.md", TABLE), write("g.toml", GAME)
    Path("link.md").symlink_to(page)
    Path("hard.md").hardlink_to(game)
    assert "was read from this file" in cli.error(line)
    assert (page.read_text(), game.read_text()) == (TABLE, GAME)


def test_a_saved_game_with_no_edit_in_it_may_be_saved_over(cli):
    cli("read 40-30-6-4-1 --save g.toml")
    cli("read g.toml --set pair_plus.flush=3 --save g.toml")
    assert "flush = 3" in Path("g.toml").read_text()


def test_a_game_remembers_the_page_that_it_came_from(write):
    game = analyzer.load(write("p.md", TABLE))
    for one in (game, analyzer.design(game, edge="0%..9%").tables[0].game):
        with pytest.raises(analyzer.InputError, match="was read from this file"):
            analyzer.report(one, "p.md")


def test_a_write_protected_file_stays_and_so_do_the_others(cli, write):
    first, second = write("a.md", STALE), write("b.md", STALE)
    second.chmod(0o444)
    assert "No file was changed" in cli.error("sync a.md b.md")
    assert "write-protected" in cli.error("report -o b.md")
    assert first.read_text() == second.read_text() == STALE


def test_an_edit_saved_during_sync_is_kept_and_the_files_already_changed_are_named(
    cli, write, monkeypatch
):
    first, second = write("a.md", STALE), write("b.md", STALE)
    monkeypatch.setattr(os, "fsync", lambda descriptor: second.write_text(STALE + "An edit.\n"))
    message = cli.error("sync a.md b.md")
    assert "b.md: it was changed meanwhile" in message
    assert "Already updated: a.md." in message
    assert "2.3167%" in first.read_text()
    assert (second.read_text(), sorted(os.listdir())) == (STALE + "An edit.\n", ["a.md", "b.md"])


@needs_posix
@pytest.mark.parametrize("name", ["SIGTERM", "SIGHUP"])
def test_a_signal_leaves_no_temporary_file(write, name):
    page = write("a.md", STALE)
    program = f"""import os, signal, analyzer
signal.signal(signal.{name}, signal.SIG_DFL)
os.fsync = lambda descriptor: os.kill(os.getpid(), signal.{name})
analyzer.sync("a.md")"""
    assert subprocess.run([sys.executable, "-c", program]).returncode == -getattr(signal, name)
    assert (page.read_text(), os.listdir()) == (STALE, ["a.md"])


@needs_posix
@pytest.mark.parametrize(
    ("line", "full"),
    [
        ("--help", "stdout"), ("analyze --help", "stdout"), ("--version", "stdout"), ("analyze", "stdout"), ("analyze", "stdout stderr"),
        ("analyze nothing", "stderr"), ("analyze --nothing", "stderr"), ("analyze --set raises.2=always", "stderr"),
    ],
)  # fmt: skip
def test_a_full_stream_is_no_failed_check(line, full):
    with open("/dev/full", "w") as device:
        streams = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE} | dict.fromkeys(
            full.split(), device
        )
        ran = subprocess.run(
            [sys.executable, "-m", "analyzer", *line.split()], text=True, **streams
        )
    assert ran.returncode == 2
    assert ran.stderr in (None, "error: the output cannot be written: No space left on device.\n")

"""The command line as a process, in ordinary and in awkward terminals."""

import os
import signal
import subprocess
import sys
from contextvars import copy_context

import pytest

import analyzer
from analyzer.cli import terminal
from analyzer.progress import WATCHER

THREECARD = [sys.executable, "-m", "analyzer"]
LINES = [
    "analyze evolution --stake ante=10 --stake six_card_bonus=5 --set table.max_payout=99",
    "analyze progressive", "hands --six", "strategy face-up", "strategy --hand 'Qs 6h 4d'", "tables", "read evolution",
    "validate standard --max-edge 3% --min-edge 0% --claim ante.rtp=9% --approved standard",
    "compare standard evolution france 40-25-6-4-1 50-30-6-3-1 35-25-6-4-1", "formula --bet ante",
    "design evolution --bet six_card_bonus --edge 5%..6%", "risk --stake ante=5 --rounds 9 --bankroll 50 --ruin 1%",
    "settle evolution --player 'Ks Qs Jh' --dealer 'Ac 9d 4h'",
]  # fmt: skip


@pytest.mark.parametrize("line", LINES)
def test_every_format_works_and_text_fits(cli, monkeypatch, line):
    status = int(line.startswith("validate"))
    marks = {
        "json": '"',
        "markdown": "\n|:-",
        "csv": ",",
        "html": "<table>",
        "latex": r"\begin{tabular}",
    }
    for format, mark in marks.items():
        assert mark in cli(f"{line} --format {format}", status).stdout.replace("|--", "|:-")
    for width in (80, 44):
        monkeypatch.setenv("COLUMNS", str(width))
        text = cli(line, status).stdout
        assert max(map(len, text.splitlines())) <= width
        assert text.isascii()


def test_places_round_the_text_and_never_the_json(cli):
    assert "3.3729809436%" in cli("analyze --places 10").stdout
    assert cli.json("analyze --places 1") == cli.json("analyze")


def test_a_users_table_is_recognised_and_its_bet_is_named(cli):
    ran = cli("analyze 40-30-6-3-1")
    assert "pair-plus-40-30-6-3-1" in ran.stdout
    assert ran.stdout.startswith("Pair Plus")
    assert ran.stderr == ""


def test_a_catalog_file_can_be_copied_and_used(cli):
    assert cli.json("analyze -", stdin=cli("tables evolution").stdout)["bets"].keys() == {
        "ante_play",
        "pair_plus",
        "six_card_bonus",
    }
    assert {table["bet"] for table in cli.json("tables --bet ante")["tables"]} == {"ante_play"}


def test_help_has_examples_and_groups(cli):
    assert "Check a paytable" in cli("--help").stdout
    assert "threecard audit rounds.csv" in cli("audit --help").stdout


def test_the_same_bytes_in_any_process_and_locale():
    command = [*THREECARD, "analyze", "--set", "name=Café ♠", "--stake", "ante=1"]
    ascii_only = {"LC_ALL": "C", "PYTHONIOENCODING": "ascii"}
    outputs = {
        subprocess.check_output(command, env=os.environ | ascii_only | {"PYTHONHASHSEED": seed})
        for seed in "12"
    }
    assert len(outputs) == 1
    output = outputs.pop().decode("utf-8")
    assert "3.3730%" in output
    assert output.startswith("Café ♠\n")


@pytest.mark.skipif(os.name != "posix", reason="needs signals")
@pytest.mark.parametrize("stop", ["close", "interrupt"])
def test_a_closed_pipe_or_ctrl_c_ends_it_quietly(stop):
    command = [*THREECARD, "vectors", "--random", "1000000"]

    def accept_ctrl_c():  # a test run in the background would pass on that it is ignored
        signal.signal(signal.SIGINT, signal.SIG_DFL)

    with subprocess.Popen(
        command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, preexec_fn=accept_ctrl_c
    ) as process:
        process.stdout.readline()
        if stop == "close":
            process.stdout.close()
        else:
            process.send_signal(signal.SIGINT)
            process.stdout.read()
        assert process.stderr.read().strip() == b""
    assert process.returncode == (-signal.SIGPIPE if stop == "close" else 130)


def test_a_long_count_shows_progress_on_a_terminal_and_wipes_it(monkeypatch, capsys):
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    monkeypatch.setattr(terminal, "PATIENCE", 0)
    context = copy_context()
    context.run(WATCHER.set, terminal.progress_bar)
    context.run(analyzer.analyze, analyzer.load(settings={"rules.removed": "2c 2d 2h 2s 3c"}))
    shown = capsys.readouterr().err.split("\r")
    assert "Counting  [#######-------]  50%" in shown
    assert "".join(shown[-2:]).isspace()

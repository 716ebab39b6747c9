"""The command line as a process, in ordinary and in awkward terminals."""

import os
import re
import signal
import subprocess
import sys
from contextvars import copy_context

import pytest

import analyzer
from analyzer.cli import options as terminal
from analyzer.progress import WATCHER
from shown import READERS

THREECARD = [sys.executable, "-m", "analyzer"]
# Each command, with the cells of one row that every format must have, and a place in its JSON with
# the value there. They come from the published counts of hands and deals.
LINES = {
    "analyze evolution --stake ante=10 --stake six_card_bonus=5 --set table.max_payout=99":
        (["Four of a kind", "14,664", "0.0720%"], "bets.six_card_bonus.outcomes.2.combinations", 14_664),
    "analyze progressive": (["Three of a kind", "52", "0.2353%"], "bets.progressive.outcomes.3.probability.exact", "1/425"),
    "hands --six": (["Royal flush", "188", "0.0009%"], "hands.0.combinations", 188),
    "strategy hole-card": (["Q", "Q-9-2 or better", "20,825"], "by_seen.Qs.threshold", "Q-9-2"),
    "strategy --hand 'Qs 6h 4d'": (["Total", "18,424", "100.0000%"], "decision", "play"),
    "tables --bet prime": (["prime-4-3", "4-3", "3.6206%"], "tables.0.pays.six_same_color.exact", "4"),
    "read evolution": (["Mini royal", "100 to 1"], "tables.1.pays.mini_royal.exact", "100"),
    "validate standard --max-edge 3% --min-edge 0% --claim ante.rtp=9% --approved standard":
        (["error", "edge_too_high"], "checked.0.exact.exact", "686689/20358520"),
    "compare standard 40-25-6-4-1 --columns name,edge,hit_rate": (["40-25-6-4-1", "3.4932%", "25.6109%"], "tables.1.house_edge.exact", "128/5525"),
    "formula --bet pair_plus": (["Flush", "4", "4.9593%", "274/5525"], "worth.flush.exact", "274/5525"),
    "design 40-30-6-4-1 --edge 7%..8% --vary flush=2..5": (["40-30-6-3-1", "7.2760%"], "tables.0.house_edge.exact", "402/5525"),
    "risk --stake pair_plus=5 --rounds 1 --bankroll 5 --ruin 1%": (["Risk of ruin", "74.3891%"], "reserves.banker.exact", "30"),
    "settle evolution --player 'Ks Qs Jh' --dealer 'Ac 9d 4h'": (["Pair Plus", "1", "+5"], "net.pair_plus.exact", "5"),
}  # fmt: skip


def has_row(rows, cells):
    return any(all(cell in rest for cell in cells) for rest in map(iter, rows))


def numbers_in(rows):
    return {cell for row in rows for cell in row if re.fullmatch(r"[+-]?[\d,./]+%?", cell)}


@pytest.mark.parametrize("line", LINES)
def test_every_format_holds_the_same_tables(cli, line):
    status, (cells, path, value) = int(line.startswith("validate")), LINES[line]
    rows = {name: read(cli(f"{line} --format {name}", status).stdout) for name, read in READERS.items()}  # fmt: skip
    for name in READERS.keys() - {"csv"}:  # which has one table only
        assert has_row(rows[name], cells), name
    assert rows["markdown"] == rows["html"]
    assert numbers_in(rows["text"]) == numbers_in(rows["latex"]) == numbers_in(rows["html"])
    found = cli.json(line, status)
    for key in path.split("."):
        found = found[int(key) if key.isdigit() else key]
    assert found == value


@pytest.mark.parametrize(
    "line",
    [
        *LINES,
        "tables",
        "strategy face-up",
        "compare standard evolution france 50-30-6-3-1 35-25-6-4-1",
    ],
)
def test_text_fits_the_terminal_and_loses_no_rate(cli, monkeypatch, line):
    status, rates = int(line.startswith("validate")), []
    for width in (200, 80, 44):
        monkeypatch.setenv("COLUMNS", str(width))
        text = cli(line, status).stdout
        assert max(map(len, text.splitlines())) <= width
        assert text.isascii()
        rates.append(set(re.findall(r"[\d.]+%", text)))
    assert rates[0] == rates[1] == rates[2]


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
    monkeypatch.setenv("TERM", "xterm")
    context = copy_context()
    context.run(WATCHER.set, terminal.progress_bar)
    context.run(analyzer.analyze, analyzer.load(settings={"rules.removed": "2c 2d 2h 2s 3c"}))
    shown = capsys.readouterr().err
    assert re.search(r"Counting .*\d%", shown)
    assert shown.endswith("\x1b[1A\x1b[2K")  # up a line, and erase it

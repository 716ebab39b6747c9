"""Tables as readers get them, and as programs do."""

import re
import shutil
import subprocess
import unicodedata
from pathlib import Path

import pytest

from analyzer.cli.app import JOBS

LINES = [
    "analyze evolution --stake ante=10 --stake six_card_bonus=5 --set table.max_payout=99 --places 2",
    "analyze hole-card-glimpse", "analyze millionaire-maker", "analyze hot-3", "hands --six --places 2", "strategy hole-card-glimpse",
    "strategy hole-card-glimpse --hand 'Qs 6h 4d' --seen 2c", "compare hole-card-glimpse evolution millionaire-maker", "read hole-card-glimpse",
    "formula evolution --bet six_card_bonus", "risk --stake ante=5 --rounds 9 --bankroll 50",
]  # fmt: skip


def rows(markdown):
    lines = (line for line in markdown.splitlines() if line.startswith("| "))
    return [[cell.strip() for cell in line.split("|")[1:-1]] for line in lines]


def test_the_answer_comes_first(cli):
    text = cli("analyze").stdout
    assert re.findall(r"\d\.\d+%", "".join(text.splitlines()[:5])) == ["3.3730%", "2.3167%"]
    assert "seen:" not in text
    assert "is 2.32%." in cli("analyze 40-30-6-4-1 --places 2").stdout
    assert (
        "wizardofodds.com/games/three-card-poker (at second hand)"
        in cli("analyze ante-bonus-3-2-1 --format md").stdout
    )


@pytest.mark.parametrize("line", LINES)
def test_nothing_needs_an_editor(cli, line):
    page = cli(f"{line} --format markdown").stdout
    assert not re.search(r"DNQ|23456789T|[\d/]{24}|\d,\d{3}\.00 \|.*%", page)
    headers = []
    for row in rows(page):
        headers = row if re.search("Probability|Chance", str(row[1:])) else headers
        for header, cell in zip(headers, row, strict=False):
            assert not (header in ("Probability", "Chance") and re.fullmatch(r"0\.0+%", cell))
            assert not (header == "1 in" and re.search(r"\.\d\d", cell))


@pytest.mark.parametrize("command", ["", *(f.__name__ for job in JOBS.values() for f in job)])
def test_the_help_names_no_python_type(cli, command):
    assert not re.search(r"<\w+(\[\w+\])?>", cli(f"{command} --help").stdout)


def test_a_return_table_gives_odds_and_the_columns_that_were_chosen(cli):
    table = rows(cli("analyze 40-30-6-4-1 --columns pays,hand,one_in --format md").stdout)
    assert table[:2] == [["Pays", "Hand", "1 in"], ["40 to 1", "Straight flush", "460.4"]]
    assert table[6] == ["Loses", "Anything else", "1.3"]
    assert "Did you mean pays" in cli.error("analyze --columns hand,pay")
    assert "twice" in cli.error("analyze --columns hand,outcome")


def test_the_ante_by_net_result_is_the_published_table(cli):
    """Wizard of Odds, as reported."""
    table = rows(cli("analyze 5-4-1 --group net --columns hand,combinations --format md").stdout)
    assert dict(table[1:11]) == {
        "Win 7": "617,044", "Win 6": "931,972", "Win 5": "289,104", "Win 3": "8,976,452", "Win 2": "91,100,696",
        "Win 1": "80,955,780", "Push": "249,216", "Lose 1": "132,923,304", "Lose 2": "91,126,832", "Total": "407,170,400",
    }  # fmt: skip


def test_compare_has_a_row_for_each_paytable(cli):
    line = "compare 40-30-6-3-1 40-25-6-4-1 40-30-6-4-1 --places 2"
    table = rows(cli(f"{line} --sort edge --format md").stdout)
    assert table[0][1:] == [
        "Straight flush",
        "Three of a kind",
        "Straight",
        "Flush",
        "Pair",
        "House edge",
        "Hit rate",
        "Std dev",
    ]
    assert [row[1:7] for row in table[1:4]] == [
        ["40", "30", "6", "4", "1", "2.32%"], ["40", "25", "6", "4", "1", "3.49%"], ["40", "30", "6", "3", "1", "7.28%"],
    ]  # fmt: skip
    assert [t["pays"]["flush"]["value"] for t in cli.json(f"{line} --sort=-edge")["tables"]] == [
        3,
        4,
        4,
    ]
    assert "Did you mean edge" in cli.error(f"{line} --sort egde")


def test_a_row_stays_whole_in_a_terminal(cli):
    assert re.search(
        r"evolution +100-40-30-5-4-1 +4\.4887% +25\.6109% +3\.1\d+\n",
        cli("compare evolution").stdout,
    )


def test_compare_says_what_else_sets_tables_apart(cli):
    table = rows(
        cli("compare standard standard ties-to-player --columns name,rules --format md").stdout
    )
    assert table[1:4] == [
        ["standard", "Usual"],
        ["standard (2)", "Usual"],
        ["ties-to-player", "The player wins a tie"],
    ]
    assert (
        "| Blind: flush "
        in cli("compare 5-4-1 --set wagers.blind.flush=3 --format md").stdout.partition(
            "One more unit"
        )[2]
    )


@pytest.mark.parametrize("format", ["text", "markdown"])
def test_wide_characters_line_up(cli, write, format):
    for name, title in (("a", "東京カジノ"), ("b", "Cafe\u0301"), ("c", "澳門" * 20)):
        write(f"{name}.toml", f'name = "{title}"\n[prime]\nthree_same_color = 3\n')
    lines = cli(
        f"compare a.toml b.toml c.toml --columns name,edge --format {format}"
    ).stdout.splitlines()
    widths = [
        sum(
            (not unicodedata.combining(c)) + (unicodedata.east_asian_width(c) in "WF") for c in line
        )
        for line in lines
        if "%" in line or "edge" in line
    ]
    assert (len(widths), len(set(widths))) == (4, 1)
    assert format != "text" or widths[0] <= 80


@pytest.mark.skipif(not shutil.which("pdflatex"), reason="needs pdflatex")
def test_latex_compiles_with_no_package_and_fits_the_page(cli):
    lines = [
        *LINES,
        "tables",
        "analyze 5-4-1 --set 'name=A♠ K♥ Q♦ J♣ 東京 «Łódź» ₹ #1 [x] 5%'",
        "cite hot-3 --figure hot_3.rtp --full",
    ]
    body = "\n".join(cli(f"{line} --format latex").stdout for line in lines)
    Path("a.tex").write_text(rf"\documentclass{{article}}\begin{{document}}{body}\end{{document}}")
    ran = subprocess.run(["pdflatex", "-interaction=nonstopmode", "a.tex"], capture_output=True)
    assert ran.returncode == 0
    assert not re.findall(rb"Overfull.*|Missing character.*", Path("a.log").read_bytes())

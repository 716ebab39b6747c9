"""Speed and memory against the C walk, measured in one run. It needs a C compiler and a Unix.

python tests/benchmarks/run.py [WORD ...]    only the rows whose names hold one of the words
"""

import compileall
import os
import random
import subprocess
import sys
import tempfile
from itertools import product
from operator import mul
from pathlib import Path
from typing import NamedTuple

import analyzer
from analyzer.game.cards import NAMES, spell
from analyzer.output.document import Document, Table
from analyzer.output.formats import FORMATS

PYTHON = sys.executable
THREECARD = [PYTHON, "-m", "analyzer"]
EMPTY_APP = """
import typer
app = typer.Typer(add_completion=False)
@app.command()
def one(n: int = 0): pass
@app.command()
def two(): pass
app(["one"])
"""
LIBRARY = "import analyzer; analyzer.analyze(analyzer.load()).bets['ante_play'].house_edge"
WARM = """
import analyzer, time
analyzer.analyze(analyzer.load())
games = [analyzer.load(f"{5 + n}-{4 + n}-{2 + n}", pays=[f"{41 + n}-30-6-4-1"]) for n in range(50)]
start = time.process_time()
for game in games:
    analyzer.analyze(game)
print((time.process_time() - start) / len(games))
"""
BARE, BARE_PASS = (
    ": bare csv.reader",
    "import csv, sys\nfor _ in csv.reader(open(sys.argv[1])): pass",
)
CAP = 5000  # which a large stake on the 6 Card Bonus reaches
SIX_CARD_RANGES = {
    "royal_flush": "500..2400:100",
    "straight_flush": "110..300:10",
    "four_of_a_kind": "30..125:5",
    "full_house": "20..39",
    "flush": "12..31",
    "straight": "6..25",
    "three_of_a_kind": "1..20",
}


class Cost(NamedTuple):
    seconds: float
    megabytes: float


class Case(NamedTuple):
    name: str
    command: list[str]
    target: str
    beyond_typer: bool = False
    repeats: int = 5
    against: str | None = None  # another case, of which it is also given as a multiple


# A child's peak memory starts at its parent's, so a small go-between starts it and reports.
GO_BETWEEN = """
import os, sys
os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
_, status, used = os.wait4(os.posix_spawn(sys.argv[1], sys.argv[1:], os.environ), 0)
print(status, used.ru_utime + used.ru_stime, used.ru_maxrss, file=sys.stderr)
"""


def measure(command):
    ran = subprocess.run([PYTHON, "-S", "-c", GO_BETWEEN, *command], capture_output=True, text=True)
    status, seconds, peak = ran.stderr.split()[-3:]
    if int(status):
        sys.exit(f"{command} failed:\n{ran.stderr}")
    return Cost(float(seconds), int(peak) / (2**20 if sys.platform == "darwin" else 2**10))


def cli(line):
    return THREECARD + line.split()


def cases():
    vary = " ".join(f"--vary {line}={values}" for line, values in SIX_CARD_RANGES.items())
    design = f"design 1000-200-50-25-20-10-5 --edge 5%..15% {vary}"
    trio = "evolution --stake ante=15 --stake pair_plus=10 --stake six_card_bonus=7"
    gone = ",".join(random.Random(1).sample(NAMES[:-1] * 8, 150))
    used = f"--set rules.decks=8 --set rules.sees=card --set rules.removed={gone[: 3 * 48 - 1]}"
    seats = "--stake ante=10 --stake pair_plus=5 --set table.players=6"
    return [
        Case("library: import and analyze", [PYTHON, "-c", LIBRARY], "1 x", repeats=21),
        Case("analyze", cli("analyze"), "2.5 x, 100 MB", beyond_typer=True, repeats=11),
        Case("analyze, a user's table", cli("analyze --pair-plus 40-30-6-3-1"), "2.5 x, 100 MB", beyond_typer=True, repeats=11),
        Case("analyze, one card seen", cli("analyze hole-card"), "2.5 x, 200 MB", beyond_typer=True, repeats=11),
        Case("analyze, three bets as a round", cli(f"analyze {trio}"), "3 x, 200 MB", beyond_typer=True, repeats=11),
        Case("analyze, eight decks", cli("analyze --set rules.decks=8"), "5 x, 200 MB", beyond_typer=True, repeats=11),
        Case("analyze, Ultimate", cli("analyze ultimate"), "6 x, 200 MB", beyond_typer=True, repeats=11),
        Case("analyze, Ultimate from a file", cli("analyze ultimate.toml"), "6 x, 200 MB", beyond_typer=True, repeats=11),
        Case("analyze, six decks less two cards", cli("analyze --set rules.decks=6 --set rules.removed=As,Kd"), "", beyond_typer=True, repeats=3),
        Case("analyze, eight decks less 48, one seen", cli(f"analyze {used}"), "20 x", repeats=3),
        Case("analyze, the same less 150, three bets", cli(f"analyze {trio} {used}{gone[3 * 48 - 1 :]}"), "60 s", repeats=1),
        Case("analyze, two jokers and deuces wild", cli("analyze --set rules.jokers=2 --set rules.wild=2"), "20 x, 500 MB"),
        Case("analyze, two cards seen", cli("analyze hole-card --set rules.sees_cards=2"), "100 x, 500 MB", repeats=3),
        Case("analyze, three cards seen", cli("analyze hole-card --set rules.sees_cards=3"), "", repeats=1),
        *(Case(f"odds, by {by}", cli(f"odds --by {by}"), "12 x", repeats=11) for by in ("category", "ranks", "suits")),
        Case("verify", cli("verify"), "14 x", repeats=7),
        Case("compare, 1,000 tables", cli("compare tables.csv"), "3 s", repeats=3),
        Case("sync, 4 markers on 4 games", cli("sync few.md"), ""),
        Case("sync, 200 markers on 4 games", cli("sync many.md"), "about the same"),
        Case("sync, 2 MB with no marker", cli("sync none.md"), ""),
        Case("design, 20^7 tables", cli(design), "5 s, 500 MB", repeats=3),
        Case("design, the same by volatility", cli(f"{design} --order lowest-volatility"), "5 s, 500 MB", repeats=3),
        Case("risk, 10,000 rounds", cli("risk --stake ante=25 --stake pair_plus=24 --rounds 10000"), "2 s, 500 MB"),
        Case("risk, 1,000 rounds with a bankroll", cli(f"risk {trio} --rounds 1000 --bankroll 1000"), "5 s, 500 MB", repeats=3),
        Case("risk, the same with a prize of a million", cli("risk millionaire-maker --rounds 1000 --bankroll 500"), "5 s, 500 MB", repeats=3),
        Case("analyze, six seats", cli(f"analyze {seats}"), "10 s", repeats=3),
        Case("risk, the bank against six seats", cli(f"risk {seats} --banker --rounds 1000"), "10 s", repeats=3),
        *(
            Case(f"audit, {size:,} rounds{how}", command, target, repeats=3, against=None if how == BARE else f"audit, {size:,} rounds{BARE}")
            for size, target in ((100_000, ""), (1_000_000, "15 x bare, flat memory"))
            for how, command, target in (
                (BARE, [PYTHON, "-c", BARE_PASS, f"{size}.csv"], ""),
                ("", cli(f"audit {size}.csv evolution"), target),
                (", capped", cli(f"audit {size}-capped.csv evolution --set table.max_payout={CAP}"), target),
            )
        ),
        Case("read, 100 kB of prose", cli("read 100.txt"), "", repeats=3),
        Case("read, 900 kB of prose", cli("read 900.txt"), "linear", repeats=3),
        Case("read, 100 kB of tables", cli("read 100.md"), "", repeats=3),
        Case("read, 1 MB of tables", cli("read 999.md"), "5 s, linear", repeats=3),
    ]  # fmt: skip


def write_inputs(commands):
    rng = random.Random(1)
    rows = [
        f"T{n},{rng.randint(35, 60)},{rng.randint(20, 35)},6,{rng.randint(2, 5)},1"
        for n in range(1000)
    ]
    Path("tables.csv").write_text(
        "\n".join(["Pair Plus,Straight flush,Trips,Straight,Flush,Pair", *rows])
    )
    Path("ultimate.toml").write_text(analyzer.catalog_text("ultimate"))
    games = ("standard", "evolution", "france", "40-25-6-4-1")
    marker = "<!-- threecard figure=pair_plus.house_edge game={} --><!-- /threecard -->\n\n"
    for name, copies in (("few.md", 1), ("many.md", 50)):
        Path(name).write_text("".join(map(marker.format, games * copies)))
    Path("none.md").write_text("- a `b`\n" * 250_000)
    prose = "The dealer turns over 3 cards, and the table was busy until 10:30 that night.\n"
    for size in (100, 900):
        Path(f"{size}.txt").write_text(
            prose * (size * 1000 // len(prose)) + "Pair Plus 40-30-6-4-1\n"
        )
    table = "Pair Plus\nStraight flush {} to 1\nThree of a kind {} to 1\nStraight 6 to 1\nFlush 3 to 1\nPair 1 to 1\n\n"
    tables = [table.format(100 + n % 900, 10 + n // 900) for n in range(10_000)]
    for size in (100, 999):
        Path(f"{size}.md").write_text("".join(tables[: size * 1000 // len(tables[0])]))
    if any("audit" in command for command in commands):
        write_logs(rng)


def write_logs(rng):
    """Three bets, with new stakes in cents on every row, and the cards in the order dealt."""
    game, pool = analyzer.load("evolution"), []
    for seed in range(10):  # no deal is used twice, or the audit would find the log unfair
        for _, settled, best in list(analyzer.vectors(game, random=100_000, seed=seed))[-100_000:]:
            hands = (spell(rng.sample(hand, 3)) for hand in (settled.player, settled.dealer))
            pool.append((",".join((*hands, best)), [int(net) for net in settled.net.values()]))
    for size, cap in product((100_000, 1_000_000), (None, CAP)):
        with open(f"{size}{'-capped' * bool(cap)}.csv", "w") as log:
            log.write("player,dealer,decision,ante,pair_plus,six_card_bonus,net\n")
            for deal, units in pool[:size]:
                stakes = rng.randint(100, 20_000), rng.randint(0, 5000), rng.randint(0, 2500)
                nets = [*map(mul, units, (stakes[0], stakes[0], *stakes))]
                over = max(sum(net for net in nets if net > 0) - 100 * cap, 0) if cap else 0
                amounts = (f"{cents / 100:.2f}" for cents in (*stakes, sum(nets) - over))
                log.write(f"{deal},{','.join(amounts)}\n")


def page_rows(words):
    if sys.platform != "linux" or (words and "page" not in words):
        return []
    sys.path.append(str(Path(__file__).resolve().parents[1] / "support"))
    import page

    return list(page.rows())


def main(words):
    source = Path(__file__).resolve().with_name("walk.c")
    compileall.compile_dir(Path(analyzer.__file__).parent, quiet=1)  # as an installer does
    chosen = [case for case in cases() if not words or any(word in case.name for word in words)]
    served = page_rows(words)
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        subprocess.run(["cc", "-O3", "-march=native", source, "-o", "walk"], check=True)
        write_inputs([case.command for case in chosen])
        # Turn by turn, so that a busy spell slows both sides; the best of each is kept.
        walks, empties, costs = [], [], {case.name: [] for case in chosen}
        for turn in range(max(case.repeats for case in cases())):
            walks.append(measure([os.path.abspath("walk")]))
            empties.append(measure([PYTHON, "-c", EMPTY_APP]))
            for case in chosen:
                costs[case.name] += [measure(case.command)] if turn < case.repeats else []
        warm = min(float(subprocess.check_output([PYTHON, "-c", WARM])) for _ in range(3))
    walk, empty = min(walks).seconds, min(empties).seconds
    rows = [
        ["C walk", f"{walk:.3f}", "1.0", "", ""],
        ["empty typer app", f"{empty:.3f}", f"{empty / walk:.1f}", "", ""],
    ]
    for case in chosen:
        seconds, megabytes = min(costs[case.name])
        ratio = f"{(seconds - empty * case.beyond_typer) / walk:.1f}" + " *" * case.beyond_typer
        if case.against in costs:
            ratio += f" ({seconds / min(costs[case.against]).seconds:.1f} x bare)"
        rows.append([case.name, f"{seconds:.3f}", ratio, f"{megabytes:.0f}", case.target])
    rows.append(["library: another paytable", f"{warm:.4f}", f"{warm / walk:.2f}", "", "2 ms"])
    for name, seconds, megabytes, target in served:
        rows.append([name, f"{seconds:.4f}", f"{seconds / walk:.2f}", f"{megabytes:.0f}", target])
    table = Table(["Job", "CPU s", "x C walk", "Peak MB", "Target"], rows)
    print(FORMATS["markdown"](Document([table]), None))
    print("* beyond the empty typer app")


if __name__ == "__main__":
    main(sys.argv[1:])

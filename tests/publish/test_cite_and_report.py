import csv
import io
import re
from fractions import Fraction
from itertools import starmap
from math import comb
from operator import mul
from pathlib import Path

import openpyxl
import pytest
import sympy
from markdown_it import MarkdownIt

import analyzer
from analyzer.gamefiles.names import BET_MEASURES, LINE_MEASURES
from shown import markdown_rows

HOSTILE = "=1+1 <script>x</script> a|b *c* [d](e) $f_g$ \\input{h} 100% &amp;"


@pytest.mark.parametrize(
    "line",
    [
        "--figure ante_play.element_of_risk --set rules.qualifier=none --set ante_bonus.straight=7/3",
        "--figure ante.std_dev --threshold K --set 'ante_bonus.mini_royal=$50' --stake ante=2",
        "progressive --figure progressive.break_even --set table.players=3 --set 'progressive.mini_royal=10% jackpot'",
        "evolution --figure round.mean --stake ante=5 --stake pair_plus=1 --set table.max_payout=50 --set rules.fold_forfeits=pair_plus",
        "ante_bonus:none --figure ante.rtp --set rules.sees=JQK,A --places 7",
        "--figure pair_plus.probability.flush --set rules.ace_low=none",
    ],
)
def test_a_citations_command_reproduces_it(cli, line):
    cited = cli.json(f"cite {line}")
    again = cli.json(cited["command"].removeprefix("threecard "))
    assert (again["value"], again["rounded"], again["command"]) == (
        cited["value"],
        cited["rounded"],
        cited["command"],
    )


def test_a_full_citation_stands_alone(cli):
    sentence = cli("cite --figure ante_play.house_edge --full").stdout
    for part in (
        "3.3730%",
        "686689/20358520",
        "per Ante",
        "straight flush 5 to 1",
        "queen high",
        "Q-6-4",
        "407,170,400",
        analyzer.__version__,
    ):
        assert part in sentence
    assert sentence.count("\n") == 1
    assert (
        cli("cite --figure ante.house_edge --bare --places 2 --format latex").stdout == "3.37\\%\n"
    )


def test_a_citation_is_one_short_sentence(cli):
    sentence = cli("cite --figure ante_play.house_edge").stdout
    for part in ("3.3730%", "686689/20358520", "per Ante", "5-4-1", "Q-6-4", analyzer.__version__):
        assert part in sentence
    assert re.findall(r"\.\s", sentence) == [".\n"]


@pytest.mark.parametrize("name", ["standard", "evolution", "progressive", "millionaire-maker", "prime-4-3", "ante-bonus-none"])  # fmt: skip
def test_every_citation_of_a_usual_game_has_at_most_45_words(name):
    game = analyzer.load(name)
    bets = analyzer.analyze(game).bets
    names = [
        f"{bet}.{measure}"
        for bet, one in bets.items()
        for measure in BET_MEASURES
        if getattr(one, measure) is not None
    ]
    names += [
        f"{bet}.{measure}.{line}"
        for bet, one in bets.items()
        for measure in LINE_MEASURES
        for line in one.pays
    ]
    cited = [analyzer.cite(game, figure) for figure in names]
    cited += [
        analyzer.cite(game.with_unit_stakes(), f"round.{measure}")
        for measure in ("mean", "std_dev")
    ]
    assert [str(one) for one in cited if len(str(one).split()) > 45] == []


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ("rules.ties=player", "the player wins a tie"), ("rules.qualifier=K", "king high"), ("rules.decks=2", "2 decks"),
        ("rules.unqualified_ante=push", "the Ante pushes"), ("rules.unqualified_play=win", "the Play wins"),
        ("rules.ante_bonus_on=win", "only when the Ante wins"), ("rules.ace_low=none", "no straight"),
        ("rules.ranking=brag", "3-3-3"), ("rules.sees=JQK", "J/Q/K or 2 through 10/A"), ("rules.removed=As", "less As"),
        ("strategy.threshold=K", "king high"), ("raises.2=always", "raises 2 Antes"), ("wagers.blind.win=1", "Blind"),
        ("table.max_payout=9", "no cap"), ("rules.fold_forfeits=pair_plus", "no cap or forfeit"),
    ],
)  # fmt: skip
def test_a_short_citation_names_whatever_is_not_usual(change, words):
    assert words in str(analyzer.cite(analyzer.load(settings=[change]), "ante.house_edge"))


# Of the 22,100 hands, 6,720 are jack high or less and 7,200 are below Q-6-4. Wizard of Odds is reported
# to count 249,216 pushes, and losses of one and two Antes in 132,923,304 and 91,126,832 deals.
@pytest.mark.parametrize(
    ("figure", "exact"),
    [
        ("ante_play.qualify_rate", 1 - Fraction(6720, 22_100)),
        ("ante_play.fold_rate", Fraction(7200, 22_100)),
        ("ante_play.push_rate", Fraction(249_216, 407_170_400)),
        ("ante_play.loss_rate", Fraction(132_923_304 + 91_126_832, 407_170_400)),
        ("pair_plus.loss_rate", Fraction(16_440, 22_100)),
        ("pair_plus.push_rate", 0),
        ("pair_plus.pays.straight_flush", 40),
    ],
)
def test_all_that_an_article_states_can_be_cited(cli, figure, exact):
    assert Fraction(cli.json(f"cite --figure {figure}")["value"]["exact"]) == exact


@pytest.mark.parametrize(
    ("line", "shown"),
    [
        ("--figure ante.threshold", "Q-6-4"), ("--figure ante.pays.straight_flush", "5 to 1"),
        ("--figure pair_plus.pays.mini_royal", "40 to 1"), ("progressive --figure progressive.pays.mini_royal", "500 for 1"),
        ("progressive --figure envy.pays.mini_royal", "$25"), ("--set wagers.blind.flush=3 --figure blind.pays.flush", "3 to 1"),
        ("evolution --figure six_card_bonus.one_in.royal_flush --places 2", "108,290"),
        ("evolution --figure six_card_bonus.probability.royal_flush --places 2", "0.001%"),
    ],
)  # fmt: skip
def test_a_figure_as_an_editor_would_print_it(cli, line, shown):
    assert cli(f"cite {line} --bare").stdout == f"{shown}\n"


@pytest.mark.parametrize(
    ("game", "figure", "words"),
    [
        (
            "evolution",
            "pair_plus.combinations.straight_flush",
            "a straight flush other than a mini royal on Pair Plus is 44,",
        ),
        (
            "standard",
            "pair_plus.combinations.straight_flush",
            "a straight flush on Pair Plus is 48,",
        ),
        ("hot-3", "hot_3.probability.total_21", '"total 21" (less the lines paid before it)'),
        ("ties-to-player", "ante.threshold", "Q-6-3, though 36 hands"),
        ("progressive", "progressive.rtp", "jackpot/500/100/90 for 1"),
        ("ultimate", "blind.pays.tie", "the Blind pushes on a tie"),
        ("ultimate", "ante.house_edge", "in the catalog game ultimate"),
    ],
)
def test_a_citation_says_just_what_its_figure_is(game, figure, words):
    assert words in str(analyzer.cite(game, figure))


@pytest.mark.parametrize(
    ("figure", "words"),
    [("pair_plus.fold_rate", "only the Ante"), ("ante.pays.flush", "no pay for flush"), ("pair_plus.pays.flsh", "Did you mean flush")],
)  # fmt: skip
def test_a_figure_that_a_game_lacks_is_refused(cli, figure, words):
    assert words in cli.error(f"cite --figure {figure}")


@pytest.fixture
def hostile():
    return analyzer.load(settings={"name": HOSTILE, "source": HOSTILE + "\x1b[2J\n# x"})


def test_a_users_text_stays_text(hostile):
    def render(format):
        return analyzer.render(analyzer.analyze(hostile), format) + analyzer.render(
            analyzer.compare([hostile, analyzer.load()]), format
        )

    assert "\x1b" not in render("text")
    assert "<script>" not in render("html")
    markdown = MarkdownIt("js-default", {"html": True})
    assert f"<h1>{markdown.utils.escapeHtml(HOSTILE)}</h1>" in markdown.render(render("markdown"))
    assert f">{markdown.utils.escapeHtml(HOSTILE)}</td>" in markdown.render(render("markdown"))
    assert r"\$f\_g\$ \textbackslash{}input\{h\} 100\% \&amp;" in render("latex")
    assert not any(
        cell.startswith("=") for row in csv.reader(io.StringIO(render("csv"))) for cell in row
    )


def test_the_html_report(tmp_path, hostile):
    game = hostile._replace(stakes={"ante": 10, "pair_plus": 5})
    assert analyzer.report(game, tmp_path / "r.html").ok
    page = (tmp_path / "r.html").read_text()
    assert not re.search(r"<script|<link|<img|src=|url\(|href=\"[^#]", page)
    assert page.count("<svg") == 4
    for part in (
        "A win",
        "A loss",
        "A tie",
        "True odds",
        "10,000,000",
        "3.3730%",
        "Everything agrees",
        "certifies nothing",
        analyzer.fingerprint(game),
    ):
        assert part in page


# Of 22,100 hands 5,200 are of one colour, and against each the dealer has 1,771 more of 18,424.
PRIME = 1 - Fraction(5200, 22_100) * (4 + Fraction(comb(23, 3), 18_424))
# The published counts of six cards, each with all that it hands back for a stake of 5.
MILLIONAIRE = {1: 10**6, 3: 10**5, 184: 5005, 1656: 1005, 14_664: 255, 165_984: 105, 205_792: 80, 361_620: 55, 732_160: 30}  # fmt: skip


@pytest.mark.parametrize(
    ("source", "edge"),
    [
        ("ultimate", Fraction(15_801_048, 407_170_400)),  # by Jacobson: see its file in tables/
        ("prime:4-3", PRIME),
        (
            "millionaire-maker",
            1 - Fraction(sum(starmap(mul, MILLIONAIRE.items())), 5 * comb(52, 6)),
        ),
    ],
)
def test_reports_of_other_games(cli, source, edge):
    cli(f"report {source} -o r.md --no-verify")
    rows = markdown_rows(Path("r.md").read_text())
    assert [row[1:] for row in rows if row[0].startswith("House edge (")] == [[f"{float(edge):.4%}", str(edge)]]  # fmt: skip


def evaluate(sheet, cell):
    """A cell's value by its formula, for the plain arithmetic that leads to the edge."""
    formula = sheet[cell].value
    if not str(formula).startswith("="):
        return sympy.nsimplify(formula, rational=True)
    formula = re.sub(
        r"SUM\((\w)(\d+):\w(\d+)\)",
        lambda m: "+".join(f"{m[1]}{row}" for row in range(int(m[2]), int(m[3]) + 1)),
        formula[1:],
    )
    return sympy.sympify(re.sub(r"[A-E]\d+", lambda m: f"({evaluate(sheet, m[0])})", formula))


@pytest.mark.parametrize(
    ("source", "title", "edge", "row", "hands"),
    [
        ("standard", "Ante and Play", Fraction(686_689, 20_358_520), "Straight", 720),
        ("40-30-6-4-1", "Pair Plus", Fraction(512, 22_100), "Flush", 1096),
        ("progressive", "Progressive", 1 - Fraction(10_000 + 3 * 500 + 44 * 100 + 52 * 90 + 2 * 175, 22_100), "Meter", 1),
    ],
)  # fmt: skip
def test_editing_the_workbook_updates_the_edge(tmp_path, source, title, edge, row, hands):
    """One more unit on a line is paid to each of its hands. The edges are from published counts."""
    settings = {"name": HOSTILE, "table.players": 3}
    analyzer.report(analyzer.load(source, settings=settings), tmp_path / "r.xlsx", verify=False)
    sheet, cached = (
        openpyxl.load_workbook(tmp_path / "r.xlsx", data_only=only)[title] for only in (False, True)
    )
    cells = {cell.value: f"B{cell.row}" for cell in reversed(sheet["A"])}
    assert (sheet["A1"].value, sheet["A1"].data_type) == (HOSTILE, "s")
    assert cached[cells["House edge"]].value == pytest.approx(edge)
    sheet[cells[row]].value += 77
    assert float(evaluate(sheet, cells["House edge"])) == pytest.approx(
        edge - Fraction(77 * hands, 22_100)
    )


def test_a_name_like_workbook_markup(tmp_path):
    game = analyzer.load("5-4-1", settings={"name": "<r>a</t></r>"})
    analyzer.report(game, tmp_path / "r.xlsx", verify=False)
    assert openpyxl.load_workbook(tmp_path / "r.xlsx").active["A1"].value.strip() == game.name


def test_one_report_covers_several_paytables(cli):
    cli(
        "report 40-30-6-4-1 40-30-6-3-1 -o r.md --no-verify --title 'A & B' --author Harbour --date 2026-01-02"
    )
    report = Path("r.md").read_text()
    assert report.startswith("# A &amp; B\n\nHarbour, 2026-01-02\n")
    assert re.search(r"\| 40-30-6-4-1 .* 2\.3167% .*\n\| 40-30-6-3-1 .* 7\.2760% ", report)
    assert (report.count("# Method"), report.count("# Worked examples")) == (1, 2)
    assert all(analyzer.fingerprint(table) in report for table in ("40-30-6-4-1", "40-30-6-3-1"))
    cli("report 40-30-6-4-1 40-30-6-4-1 -o r.xlsx --no-verify --author Harbour")
    book = openpyxl.load_workbook("r.xlsx")
    assert (book.sheetnames, book.properties.creator) == (
        ["1. Pair Plus", "2. Pair Plus", "Report"],
        "Harbour",
    )


def test_a_report_defines_only_the_terms_that_it_uses(cli):
    cli("report 40-30-6-4-1 -o side.md --no-verify")
    cli("report standard -o ante.md --no-verify")
    side, ante = (Path(name).read_text().lower() for name in ("side.md", "ante.md"))
    assert not re.search(r"\b(ante|element of risk|envy|fold|meter|best play|mini royal)\b", side)
    assert "| house edge " in side.partition("## terms")[2]
    assert "| element of risk " in ante.partition("## terms")[2]


@pytest.mark.parametrize("keeps_claims", [True, False])
def test_an_edited_copy_does_not_go_out_under_the_old_source(cli, write, keeps_claims):
    text = cli("tables standard").stdout
    text = text if keeps_claims else text.partition("[claims]")[0]
    write("same.toml", text)
    write("edited.toml", text.replace("\nflush = 4", "\nflush = 3"))
    for name, is_remarked in (("same", False), ("edited", True)):
        told = cli(f"report {name}.toml -o r.md --no-verify").stderr
        first_page = Path("r.md").read_text().partition("## Summary")[0]
        for output in (
            told,
            first_page,
            cli(f"analyze {name}.toml --format md").stdout,
            str(cli.json(f"analyze {name}.toml")["notes"]),
        ):
            assert ("does not vouch" in output) == is_remarked
            assert ("7.28% (stated 2.32%)" in output) == (is_remarked and keeps_claims)


def test_a_table_with_a_gap_is_cited_line_by_line():
    """By position, 40-30-6-1 would be taken for another table."""
    game = analyzer.load("40-30-6-4-1", settings={"pair_plus.flush": "none"})
    assert "straight 6 to 1" in str(analyzer.cite(game, "pair_plus.house_edge"))


def test_the_figures_of_the_ante_bonus_are_its_own(cli, write):
    own = {"hit_rate": Fraction(48 + 52 + 720, 22_100), "rtp": Fraction(48 * 5 + 52 * 4 + 720, 22_100)}  # fmt: skip
    for name, value in (own | {"house_edge": Fraction(686_689, 20_358_520)}).items():
        assert analyzer.figure("standard", f"Ante Bonus.{name}").value == value
    data = cli.json("analyze")["bets"]["ante_play"]["ante_bonus"]
    assert {name: Fraction(number["exact"]) for name, number in data.items()} == own
    page = write("a.md", "<!-- threecard table=ante_bonus columns=hand,combinations,return -->\n<!-- /threecard -->\n")  # fmt: skip
    cli("sync a.md")
    assert markdown_rows(page.read_text())[-3:] == [["Straight", "720", "+3.2579%"], ["No bonus", "21,280", "0.0000%"], ["Total", "22,100", "+5.2851%"]]  # fmt: skip


def test_a_bonus_that_is_folded_or_withheld_is_no_hit():
    folded = analyzer.load("5-4-1", threshold="2-2-2")  # every straight is folded
    assert analyzer.figure(folded, "ante_bonus.hit_rate").value == Fraction(48 + 52, 22_100)
    withheld = analyzer.load("5-4-1", settings={"rules.ante_bonus_on": "win"})
    extra = analyzer.figure(withheld, "ante.house_edge").value - Fraction(686_689, 20_358_520)
    assert analyzer.figure(withheld, "ante_bonus.rtp").value == Fraction(292, 5525) - extra


@pytest.mark.parametrize("wager", ["ante", "play", "blind"])
@pytest.mark.parametrize("figure", ["house_edge", "qualify_rate", "probability.flush"])
def test_a_game_with_its_own_wagers_is_not_said_to_have_the_usual_rules(wager, figure):
    game = analyzer.load("5-4-1", settings={f"wagers.{wager}.win": 0.95})
    sentence = str(analyzer.cite(game, f"ante.{figure}"))
    assert "usual" not in sentence
    assert ("0.95 to 1" in sentence) == (figure == "house_edge")
    assert ("queen high" in sentence) == (figure != "probability.flush")

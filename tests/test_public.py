"""What is promised to users. Names may be added here, and never taken away."""

import inspect
import re
from pathlib import Path

import pytest
from typer.main import get_command

import analyzer
from analyzer.cli.app import app_with
from analyzer.questions.validate.findings import SEVERITY

DOCS = Path(__file__).parent.parent / "docs"
CLASSES = "Analysis BetAnalysis Game InputError Round"
FUNCTIONS = {
    "advise": "game hand seen", "analyze": "game", "audit": "log game columns decimal limit progress",
    "catalog": "", "catalog_text": "name", "cite": "game name places full", "compare": "games rounds_per_hour sort",
    "design": "game bet edge vary order limit", "figure": "analysis name", "fingerprint": "game",
    "formula": "game bet solve edge", "hands": "game six", "load": "source changes", "load_all": "sources changes",
    "published": "bet name", "read": "source read_as", "render": "result format places columns group",
    "report": "game output places verify progress title author date columns group", "risk": "game rounds bankroll banker ruin rounds_per_hour progress",
    "save": "game path", "settle": "game player dealer fold raise_", "strategy": "game", "sync": "paths check",
    "to_toml": "game", "validate": "games min_edge max_edge approved minimum strict min_rtp max_rtp",
    "vector_lines": "vectors format", "vectors": "game random seed", "verify": "game progress",
}  # fmt: skip
GAME = "pays ante-bonus pair-plus six-card-bonus set stake threshold pick read-as"
BOTH = f"{GAME} format places"
OPTIONS = {
    "analyze": f"{BOTH} columns group", "strategy": f"{BOTH} hand seen", "hands": f"{BOTH} six columns", "tables": "bet format places",
    "verify": BOTH, "read": f"{BOTH} save", "validate": f"{BOTH} claim min-edge max-edge min-rtp max-rtp approved minimum strict",
    "compare": f"{BOTH} rounds-per-hour sort columns", "cite": f"{BOTH} figure bare full", "sync": "check hook",
    "report": f"{GAME} output places verify no-verify title author date columns group", "design": f"{BOTH} bet edge vary order limit save choose",
    "formula": f"{BOTH} bet solve edge", "risk": f"{BOTH} rounds bankroll banker ruin rounds-per-hour",
    "serve": f"{GAME} port host allow-host no-open",
    "settle": f"{BOTH} player dealer fold raise", "vectors": f"{GAME} format random seed", "audit": f"{BOTH} column decimal limit",
}  # fmt: skip
TABLE = "tables name bet section pays prizes"
KEYS = {
    "analyze --stake ante=1 --set table.max_payout=5": "name source version rules notes bets ante_play house_edge element_of_risk rtp rtp_on_turnover hit_rate push_rate loss_rate fold_rate qualify_rate variance std_dev average_wager total_combinations pays prizes known_as outcomes net exact value combinations probability strategy threshold round mean largest_win largest_loss stakes cap_cost cap_bites_above",
    "analyze progressive": "break_even per_thousand envy jackpot_share",
    "analyze progressive --set table.seed=1 --set table.contribution=1% --set table.players=2": "average_jackpot table players",
    "hands": "hands name combinations probability total_combinations",
    "strategy": "threshold hands_played exceptions by_seen house_edge borderline shortcuts round",
    "strategy --hand 'Qs 6h 4d'": "hand seen decision play fold dealer unqualified win tie lose round",
    "verify 5-4-1": "ok deals checks differing_hands",
    "tables --bet prime": f"{TABLE} house_edge hit_rate std_dev source",
    "read millionaire-maker": f"{TABLE} amount claims settings notes doubts",
    "compare standard": f"{TABLE} house_edge source worth loss_per_hour rounds notes",
    "validate 30-40-6-3-1": "ok findings severity code message diagnoses game notes",
    "validate standard --max-edge 9%": "confirmed checked what stated exact holds",
    "cite --figure ante.rtp": "figure value rounded sentence command version",
    "formula 5-4-1": "bet house_edge latex constant worth pays prizes strategy solutions",
    "design 5-4-1 --edge 0%..9%": "bet searched count tables nearest pays prizes house_edge hit_rate std_dev changes",
    "risk --stake ante=1 --rounds 2": "rounds side bankroll mean variance std_dev p_ahead risk_of_ruin rounds_played percentiles histogram reserves loss_per_hour players approximate notes",
    "settle --player 'Ks Qs Jh' --dealer 'Ac 9d 4h'": "player dealer decision showdown stakes net ante play ante_bonus pair_plus cap total",
    "vectors": "vectors player dealer decision ante pair_plus net net_ante best case",
    "audit -": "ok rounds mispaid_count mispaid line expected logged impossible_count impossible unreadable_count unreadable owed_to_players owed_to_house causes returns capped decisions frequencies notes deals examined in_common bet bets case alternatives",
}  # fmt: skip
CODES = "wrong_claim player_advantage edge_too_low edge_too_high not_approved below_minimum inverted_pays missing_line for_one cap_lowers_return no_minimum doubtful_reading unchecked_figure unread_rule rules_differ unreachable_line"


def words_of(page):
    return set(re.findall(r"[\w-]+", (DOCS / page).read_text("utf-8").replace("--", " ")))


def keys_in(value):
    children = (
        value.values() if isinstance(value, dict) else value if isinstance(value, list) else ()
    )
    return set(value if isinstance(value, dict) else ()).union(*map(keys_in, children))


def test_library_names():
    assert set(analyzer.__all__) == {*FUNCTIONS, *CLASSES.split()} <= words_of("library.md")
    assert all(inspect.isclass(getattr(analyzer, name)) for name in CLASSES.split())
    for name, arguments in FUNCTIONS.items():
        assert list(inspect.signature(getattr(analyzer, name)).parameters) == arguments.split()


def test_options():
    for name, command in get_command(app_with()).commands.items():
        spellings = {word for p in command.params for word in (*p.opts, *p.secondary_opts)}
        options = {word[2:] for word in spellings if word.startswith("--")}
        assert options == set(OPTIONS[name].split()) <= words_of("reference.md")
    assert get_command(app_with()).commands.keys() == OPTIONS.keys()


@pytest.mark.parametrize("line", KEYS)
def test_json_keys(cli, line):
    log = "case,player,dealer,decision,ante,net_ante,net\nA,Ks Qs Jh,Ac 9d 4h,play,1,2,2\n"
    assert set(KEYS[line].split()) <= keys_in(
        cli.json(line, status=int(line == "audit -"), stdin=log)
    )


def test_finding_codes():
    assert set(SEVERITY) == set(CODES.split()) <= words_of("check.md")


def test_render_prints_what_the_command_prints(cli):
    game = analyzer.load(stakes={"ante": 1})
    results = {
        "hands": analyzer.hands(),
        "strategy": analyzer.strategy(game),
        "risk --rounds 3": analyzer.risk(game, 3),
    }
    for line, result in results.items():
        assert (
            analyzer.render(result, "markdown", places=2)
            == cli(f"{line} --stake ante=1 --format markdown --places 2").stdout
        )


def test_version(cli):
    assert cli("--version").stdout == f"threecard {analyzer.__version__}\n"

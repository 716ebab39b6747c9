"""What is promised to users. Names may be added here, and never taken away."""

import inspect
import re
from fractions import Fraction
from pathlib import Path

import pytest
from typer.main import get_command

import analyzer
from analyzer.analysis.claims import SEVERITY
from analyzer.cli.app import app_with
from analyzer.game.paytable import BETS
from analyzer.publish.fill import KEYS, TABLES

DOCS = Path(__file__).parent.parent / "docs"
CLASSES = "Analysis BetAnalysis Game InputError Round"
FUNCTIONS = {
    "advise": "game hand seen", "analyze": "game changes", "audit": "log game columns decimal limit selected progress",
    "catalog": "", "catalog_text": "name", "cite": "game name places full rates", "compare": "games rounds_per_hour sort hours change share",
    "design": "game bet edge vary order limit", "figure": "analysis name", "fingerprint": "game",
    "formula": "game bet solve edge", "hands": "game six", "load": "source changes", "load_all": "sources changes",
    "published": "bet name", "read": "source read_as", "render": "result format places columns group table rates", "odds": "game by seen",
    "report": "game output places verify progress title author date columns group rates arguments", "risk": "game rounds bankroll banker ruin rounds_per_hour progress",
    "save": "game path", "settle": "game player dealer fold raise_", "strategy": "game", "sync": "paths check",
    "to_toml": "game", "validate": "games min_edge max_edge approved minimum strict min_rtp max_rtp changes",
    "vector_lines": "vectors format", "vectors": "game random seed", "verify": "game progress",
}  # fmt: skip
GAME = "pays ante-bonus pair-plus six-card-bonus set stake threshold pick read-as accept-rules"
BOTH = f"{GAME} format places rates table"
OPTIONS = {
    "analyze": f"{BOTH} columns group", "strategy": f"{BOTH} hand seen", "hands": f"{BOTH} six columns", "tables": "bet format places rates table",
    "verify": BOTH, "read": f"{BOTH} save", "validate": f"{BOTH} claim min-edge max-edge min-rtp max-rtp approved minimum strict",
    "compare": f"{BOTH} rounds-per-hour sort columns hours change share", "odds": f"{BOTH} by seen columns", "cite": f"{GAME} format places rates figure bare full", "sync": "check hook",
    "report": f"{GAME} output places rates verify no-verify title author date columns group", "design": f"{BOTH} bet edge vary order limit save choose",
    "formula": f"{BOTH} bet solve edge", "risk": f"{BOTH} rounds bankroll banker ruin rounds-per-hour",
    "serve": f"{GAME} port host allow-host no-open",
    "settle": f"{BOTH} player dealer fold raise", "vectors": f"{GAME} format random seed", "audit": f"{BOTH} column decimal limit selected",
}  # fmt: skip
# Under each command: the path of each object, and its keys with the type of each. X is an exact number.
SHAPES = dict(
    block.strip().split("\n", 1)
    for block in Path(__file__).with_name("json_shapes.txt").read_text("utf-8").split("$ ")[1:]
)
LOG = """case,round,seat,player,dealer,decision,ante,net_ante,net
A,1,1,Ks Qs Jh,Ac 9d 4h,play,1,2,2
B,2,1,Ks Ks Jh,Ac 9d 4h,play,1,2,2
C,3,1,Ks Qs Jh,Ac 9d 4h,maybe,1,2,2
"""
CODES = "wrong_claim player_advantage edge_too_low edge_too_high not_approved below_minimum inverted_pays missing_line for_one cap_lowers_return no_minimum doubtful_reading unchecked_figure unread_rule unread_text rules_differ unreachable_line"


def code_in(text):
    """The names that stand in backticks. A word of the prose documents nothing."""
    return {
        name for code in re.findall(r"`([^`\n]+)`", text) for name in re.findall(r"[\w-]+", code)
    }


def documented_options(reference, command):
    """Those in the command's own row, and those that the reference says it shares."""
    usage, own = re.search(rf"(?m)^\| `({command} .*?)` \|(.*)\|$", reference).groups()
    shared = re.findall(r"(?m)^\| (`--\w+`) \| all but (.*) \|$", reference)
    texts = [own, *(option for option, others in shared if command not in code_in(others))]
    if "GAME" in usage or command == "read":
        texts += re.findall(r"(?s)These options change any `GAME`.*?\|\n\n", reference)
    return {name[2:] for name in code_in(" ".join(texts)) if name.startswith("--")}


def page(name):
    return (DOCS / name).read_text("utf-8")


def type_of(value):
    if isinstance(value, dict) and value.keys() == {"exact", "value"}:
        assert float(Fraction(value["exact"])) == value["value"]
        return "X"
    return "null" if value is None else type(value).__name__


def shape_of(value, path=""):
    """The path, key and type of everything in it."""
    if type_of(value) == "list":
        return {entry for item in value for entry in shape_of(item, f"{path}[]")}
    items = value.items() if type_of(value) == "dict" else ()
    own = {(path or ".", key, type_of(item)) for key, item in items}
    return own.union(*(shape_of(item, f"{path}.{key}") for key, item in items))


def test_library_names():
    assert set(analyzer.__all__) == {*FUNCTIONS, *CLASSES.split()} <= code_in(page("library.md"))
    assert all(inspect.isclass(getattr(analyzer, name)) for name in CLASSES.split())
    for name, arguments in FUNCTIONS.items():
        assert list(inspect.signature(getattr(analyzer, name)).parameters) == arguments.split()


def test_options():
    for name, command in get_command(app_with()).commands.items():
        spellings = {word for p in command.params for word in (*p.opts, *p.secondary_opts)}
        options = {word[2:] for word in spellings if word.startswith("--")}
        assert (
            options == set(OPTIONS[name].split()) == documented_options(page("reference.md"), name)
        )
    assert get_command(app_with()).commands.keys() == OPTIONS.keys()


def test_each_option_is_missed_if_the_reference_loses_it():
    for command, options in OPTIONS.items():
        for option in options.split():
            without = re.sub(rf"`--{option}(?![\w-])", f"{option} `", page("reference.md"))
            assert option not in documented_options(without, command)


def test_the_reference_names_every_table_and_every_key_of_a_marker():
    tables = page("reference.md").partition("## Tables")[2].partition("## ")[0]
    assert TABLES.keys() - BETS.keys() <= code_in(tables)
    assert KEYS.keys() <= code_in(page("reference.md").partition("| Key | Value |")[2].partition("\n\n")[0])  # fmt: skip


@pytest.mark.parametrize("line", SHAPES)
def test_every_json_key_keeps_its_place_and_its_type(cli, line):
    rows = (row.split() for row in SHAPES[line].splitlines())
    promised = {(path, *key.split(":")) for path, *keys in rows for key in keys}
    status = int(line.startswith(("audit", "validate")))
    assert shape_of(cli.json(line, status, stdin=LOG)) == promised


def test_every_command_with_json_has_its_shape_pinned():
    with_json = {name for name, options in OPTIONS.items() if "format" in options}
    assert {line.split()[0] for line in SHAPES} == with_json


def test_finding_codes():
    assert set(SEVERITY) == set(CODES.split()) <= code_in(page("reference.md"))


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

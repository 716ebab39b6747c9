import json
import random
import re
import shlex
import stat
import subprocess
import sys
from pathlib import Path

import pytest
import yaml
from markdown_it import MarkdownIt

import analyzer
import inventions
from analyzer.publish import markers
from analyzer.publish.hook import DEFAULTS
from effort import LOW_CARDS, seeds

EDGE = "<!-- threecard figure=pair_plus.house_edge places=2 -->{}<!-- /threecard -->"
STALE = EDGE.format("9%")
HOOKS = yaml.safe_load((Path(__file__).parents[2] / ".pre-commit-hooks.yaml").read_text())


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "cp1252"])
@pytest.mark.parametrize("end", ["\n", "\r\n"])
def test_sync_changes_no_other_byte(cli, write, encoding, end):
    mark = "\ufeff" * (encoding == "utf-16-be" and end == "\n")  # with one, and without
    page = f"{mark}# Café  {end}{end}Edge: {EDGE}.\t\nmixed\r\nno line end"
    path = write("a.md", page.format("9%").encode(encoding))
    path.chmod(0o640)
    assert "9% -> 2.32%" in cli("sync a.md --check", 1).stdout
    assert path.read_bytes() == page.format("9%").encode(encoding)
    cli("sync a.md")
    assert path.read_bytes() == page.format("2.32%").encode(encoding)
    assert stat.S_IMODE(path.stat().st_mode) == 0o640
    cli("sync a.md --check")


@pytest.mark.parametrize(
    ("name", "code"),
    [
        ("a.md", "```\n{}\n```"),
        ("a.md", "~~~~\n```\n{}\n~~~~"),
        ("a.md", "    {}"),
        ("a.md", "See `{}`."),
        ("a.md", "> ```\n> {}\n> ```"),
        ("a.html", "<textarea>{}</textarea>"),
        ("a.md", "!!! note\n\n    Text.\n\n        {}"),
        ("a.md", "!!! note\n    ```\n\n    {}\n    ```"),
        ("a.md", "````{{note}}\n```md\n{}\n```\n````"),
        ("a.md", "```{{code-block}} md\n{}\n```"),
        ("a.md", "```\n!!! note\n\n    {}\n```"),
        ("a.md", '<img src="a.png">\n\n    {}'),
        ("a.md", "<div>\n\nText.\n\n</div>\n\n    {}"),
        ("a.md", "| a |\n|---|\n| `{}` |"),
        ("a.mdx", "<Tab>\n    ```\n    {}\n    ```\n</Tab>"),
    ],
)
def test_sync_leaves_code_alone(cli, write, name, code):
    page = code.format(EDGE.format("old")) + "\n\nIt is {}.\n"
    path = write(name, page.replace("{}", EDGE.format("")))
    assert "shown as code" in cli(f"sync {name}").stderr
    assert path.read_text() == page.replace("{}", EDGE.format("2.32%"))


def test_sync_fills_tables_from_a_game_beside_the_file(cli, write):
    Path("site").mkdir()
    write("site/my game.toml", "[prime]\nthree_same_color = 3\n")
    marker = '<!-- threecard table=prime game="my game.toml" -->{}<!-- /threecard -->'
    page, html = (
        write("site/a.md", "- item\r\n\r\n  " + marker.format("")),
        write("site/a.html", marker.format("")),
    )
    Path("link.md").symlink_to(html.with_name("b.md"))
    write("site/b.md", "x " + EDGE.format(""))
    cli("sync site/a.md site/a.html link.md")
    assert re.search(
        r"<li>.*<td[^>]*>Three same color</td>.*</li>",
        MarkdownIt("js-default", {"html": True}).render(page.read_text()),
        re.DOTALL,
    )
    assert b"\n" not in page.read_bytes().replace(b"\r\n", b"")
    assert "<table>" in html.read_text()
    assert Path("link.md").is_symlink()
    cli("sync site/a.md site/a.html site/b.md --check")


@pytest.mark.parametrize(
    "broken",
    [
        "<!-- threecard figure=pair_plus.house_edge -->", "<!-- /threecard -->", "<!-- threecard figure=pair_plus.rtp",
        *(f"<!-- threecard {keys} --><!-- /threecard -->" for keys in ["", "figur=x", "figure=pair_plus.edge", "table=nope", "table=hands game=no.toml", "table=hands game=-", "table=hands places=-1", 'table="hands', "table=prime"]),
    ],
)  # fmt: skip
def test_a_broken_marker_names_its_line_and_nothing_is_written(cli, write, broken):
    good = write("good.md", "x " + EDGE.format("old"))
    write("bad.md", f"x {EDGE.format('old')}\n\nx {broken}\n")
    assert "bad.md: line 3" in cli.error("sync good.md bad.md")
    assert "old" in good.read_text()


@pytest.mark.parametrize("body", ["2%\n\nA paragraph.\n\ny ", "about 2%, we think", "[2%](a.md)", "<b>2%</b>", "2%†", "Vegas:2%,Macau:7%"])  # fmt: skip
def test_a_figure_replaces_only_a_figure(cli, write, body):
    path = write("a.md", "x " + EDGE.format(body))
    assert "is not what sync writes" in cli.error("sync a.md")
    assert body in path.read_text()


@pytest.mark.parametrize(
    ("name", "old", "new"),
    [
        *(("a.md", "<!-- /", f"{text}\n\n<!-- /") for text in ["## Our view", "Ask us first.", "- an item", "![A chart](a.png)", "<!-- a remark -->", "[^1]: Our view.", "| a | b |\n|---|---|\n| 1 | 2 |"]),
        ("a.md", "| Hand", "### Our view\n\n| Hand"), ("a.md", "| Flush", "| Flush[^1] *new*"), ("a.md", "| Total", "| Our view |\n| Total"),
        *(("a.md", "| Flush", f"| Flush{added}") for added in ["[^1]", " (until May)", " at Reno only"]), ("a.md", "4 to 1", "4 to 1 at weekends"),
        ("a.md", "| Total", "| My note | ask the pit |\n| Total"), ("a.md", "Combinations", "Our count"),
        ("a.html", "<table>", "<h2>Our view</h2><table>"), ("a.html", "<table>", "<table><caption>Our view</caption>"),
        ("a.html", "</table>", "</table><p>Ask us first.</p>"), ("a.html", "</table>", "</table>Ask us first."),
    ],
)  # fmt: skip
def test_a_table_replaces_nothing_that_a_person_added(cli, write, name, old, new):
    path = write(name, "<!-- threecard table=pair_plus -->\n<!-- /threecard -->\n")
    cli(f"sync {name}")
    assert old in path.read_text()
    path.write_text(edited := path.read_text().replace(old, new))
    for command in (f"sync {name}", f"sync {name} --check"):
        assert f"{name}: line 1: " in cli.error(command)
    assert path.read_text() == edited


@pytest.mark.parametrize("name", ["a.md", "a.html"])
@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("table=compare games='evolution progressive'", "table=compare games=5-4-1"),
        ("table=compare games='hot-3 standard'", "table=pair_plus"), ("table=ante_play", "table=ante_bonus"),
        ("table=compare games='ultimate progressive millionaire-maker' columns=name,pays,rules", "table=compare games=5-4-1"),
        ("table=strategy game=ultimate", "table=hands"), ("table=catalog", "table=hands"), ("table=figures bet=progressive game=progressive", "table=hands"),
        ("table=progressive game=progressive set=table.players=5 columns=hand,pays,true_odds,exact,return", "table=hands"),
        ("table=compare games=5-4-1 set=rules.decks=2", "table=compare games=5-4-1"),
        ("table=strategy game=ties-to-player", "table=strategy"), ("table=strategy game=hole-card", "table=strategy"),
        ("table=catalog_odds bet=prime", "table=catalog_odds bet=bad_beat"), ("table=figures bet=ante", "table=hands"),
        ("figure=pair_plus.pays.flush", "figure=ante.threshold"), ("figure=progressive.pays.mini_royal_spades game=progressive", "figure=ante.rtp"),
    ],
)  # fmt: skip
def test_sync_replaces_whatever_it_wrote_itself(cli, write, name, before, after):
    path = write(name, f"It is\n\n<!-- threecard {before} --><!-- /threecard -->\n")
    cli(f"sync {name}")
    path.write_text(path.read_text().replace(before, after))
    assert "1 updated" in cli(f"sync {name}").stdout


@pytest.mark.parametrize("name", ["a.md", "a.html"])
@pytest.mark.parametrize("page", ["It is <code>@</code>.", "<pre>\nEdge: @\n</pre>", "<pre><code>@</code></pre>", "<div>`@`</div>"])  # fmt: skip
def test_a_figure_that_a_visitor_sees_in_a_code_tag_is_checked(cli, write, name, page):
    write(name, page.replace("@", STALE))
    assert "9% -> 2.32%" in cli(f"sync {name} --check", 1).stdout


def test_markers_need_no_spaces(write):
    path = write("a.md", "x <!--threecard figure=ante.threshold--><!--/threecard-->")
    analyzer.sync(path)
    assert "-->Q-6-4<!--" in path.read_text()


@pytest.mark.parametrize(
    "page",
    [
        "!!! note\n\n    It is @.", '???+ tip "A tip"\n\n    Text.\n\n    It is @.', '=== "Tab"\n\n    It is @.',
        "!!! note\n\n    !!! tip\n\n        It is @.", "- item\n\n    !!! note\n\n        It is @.", "> !!! note\n>\n>     It is @.",
        "!!! note\r\n\r\n\tIt is @.", "[^1]: A note.\n\n    It is @.", "Term\n:   Its meaning.\n\n    It is @.",
        "<div>\n\n    It is @.\n\n</div>", "{{< tab >}}\n\n    It is @.", "```{note}\nIt is @.\n```", "~~~{admonition} Title\nIt is @.\n~~~",
        "````{note}\n```{tip}\nIt is @.\n```\n````", ":::{note}\nIt is @.\n:::", "```admonish tip\nIt is @.\n```",
        '<div class="odds">\n    <h3>Edge</h3>\n\n    <p>It is @.</p>\n</div>', "<details>\n<summary>Edge</summary>\n\n    It is @.\n\n</details>",
        ":Edge: A field.\n\n    It is @.", "| a | b | c |\n|---|---|---|\n| ` | @ | ` |", '!!! note "A `"\n    It is @, `x`.',
        "<!-- use <code> here -->\n\nIt is @, <code>x</code>.", "<Code a={b} />\n\nIt is @, <code>x</code>.", r"A \\`b`, @, `c`.",
    ],
)  # fmt: skip
def test_a_figure_that_some_tool_sets_as_prose_is_checked(cli, write, page):
    path = write("a.md", page.replace("@", STALE))
    cli("sync a.md --check", 1)
    cli("sync a.md")
    assert path.read_bytes().decode() == page.replace("@", EDGE.format("2.32%"))


@pytest.mark.parametrize("name", ["three-card", "three_card", "Three Card", "3card", "threcard", "threecards", "threecard-sync", "three–card", "three.card", "tc", ""])  # fmt: skip
def test_a_misspelt_marker_is_refused(cli, write, name):
    write("a.md", "# Odds\n\nIt is " + STALE.replace("threecard", name))
    assert "a.md: line 3" in cli.error("sync a.md --check")


@pytest.mark.parametrize(("opener", "closer"), [("<!—", "—>"), ("<!-", "->"), ("<!---", "--->"), ("{/_", "_/}"), (r"{/\*", r"\*/}"), ("{ /*", "*/ }")])  # fmt: skip
def test_a_marker_whose_brackets_were_bent_is_refused(cli, write, opener, closer):
    write("a.mdx", "It is " + STALE.replace("<!--", opener).replace("-->", closer))
    assert "looks like a marker" in cli.error("sync a.mdx --check")


@pytest.mark.parametrize(
    "keys", ["table=hands", "table=pair_plus", "fig=pair_plus.rtp", "figure: pair_plus.rtp"]
)
def test_a_misspelt_marker_is_refused_whatever_its_keys(cli, write, keys):
    write("a.md", f"It is <!-- three-card {keys} -->9%<!-- /three-card -->")
    assert "looks like a marker" in cli.error("sync a.md --check")


def test_other_comments_are_no_markers_and_such_a_file_is_not_parsed(cli, write, monkeypatch):
    monkeypatch.setattr(markers, "prose_of", None)
    write(
        "a.md",
        "<!-- three card poker odds -->\n<!-- toc table=2 -->\n&lt;!-- threecard figure=a.b --&gt;\n<!-- /three card -->\n<!-- figure=chart.png --><!-- the card table=wide -->",
    )
    assert "No markers" in cli("sync a.md --check").stdout


def test_mdx(cli, write):
    table = (
        '{/* threecard table=compare games=standard bet=ante set="name={x}" */}\n{/* /threecard */}'
    )
    figure = STALE.replace("<!--", "{/*").replace("-->", "*/}")
    path = write("a.mdx", f"<Tab>\n\n        {figure} it is.\n\n</Tab>\n\n{table}\n")
    assert cli("sync a.mdx").stderr == ""
    assert "*/}2.32%{/*" in path.read_text()
    assert r"| \{x\} " in path.read_text()


@pytest.mark.parametrize(
    ("page", "warns"),
    [("@ it is.", True), ("It is\n@.", True), ("- @ it is.", True), ("It is @.", False), ("| @ |", False), ("<td>\n@\n</td>", False)],
)  # fmt: skip
def test_a_marker_that_starts_a_line_of_prose_is_warned_of(cli, write, page, warns):
    write("a.md", page.replace("@", STALE))
    assert ("starts a line" in cli("sync a.md").stderr) == warns


@pytest.mark.parametrize("name", ["a.md", "a.html"])
def test_a_table_that_was_padded_again_is_fresh_until_a_figure_changes(cli, write, name):
    path = write(name, "<!-- threecard table=pair_plus -->\n<!-- /threecard -->\n")
    cli(f"sync {name}")
    padded = (
        re.sub(r" {2,}", " ", path.read_text()).replace("|:--", "| :").replace("><t", ">\n  <t")
    )
    assert padded != path.read_text()
    path.write_text(padded)
    cli(f"sync {name} --check")
    for old, new in (
        ("1,096", "1,906"),
        ("1,096", "1, 096"),
        ("4 to 1", "3 to 1"),
        ("Flush", "Pair"),
    ):
        path.write_text(padded.replace(old, new))
        cli(f"sync {name} --check", 1)


def test_a_marker_does_not_hide_what_a_figure_rests_on(cli, write):
    table = "<!-- threecard table=compare games=5-4-1 set=rules.decks=6 --><!-- /threecard -->"
    path = write(
        "a.md",
        f"Play <!-- threecard figure=ante.threshold game=ties-to-player --><!-- /threecard -->.\n\n{table}",
    )
    assert "wrong for 36 hands" in cli("sync a.md").stderr
    assert "a shoe of 6 decks" in path.read_text()


def test_a_marker_keeps_a_comparison_fresh(cli, write):
    write("my game.toml", "[prime]\nthree_same_color = 3\n")
    keys = 'games="40-30-6-3-1 40-30-6-4-1" games="my game.toml" bet=pair_plus sort=edge columns=name,edge'
    path = write("a.md", f"<!-- threecard table=compare {keys} --><!-- /threecard -->")
    cli("sync a.md")
    assert re.findall(r"\| (4\S+) \| +(\S+) \|\n", path.read_text()) == [
        ("40-30-6-4-1", "2.3167%"),
        ("40-30-6-3-1", "7.2760%"),
    ]


@pytest.mark.parametrize(
    ("keys", "words"),
    [
        ("table=compare", "games="), ("table=pair_plus sort=edge", "sort= does not apply"), ("figure=ante.rtp columns=hand", "columns="),
        ("table=pair_plus group=net", "only the Ante"), ("figure=round.mean", "stake=ante=10"), ("table=pair_plus columns=edge", "unknown column"),
    ],
)  # fmt: skip
def test_a_marker_ignores_no_key_that_shapes_a_table(cli, write, keys, words):
    write("a.md", f"x <!-- threecard {keys} --><!-- /threecard -->")
    assert words in cli.error("sync a.md")


@pytest.mark.parametrize("hook", HOOKS, ids=lambda hook: hook["id"])
def test_a_hook_sees_every_tracked_page_that_is_not_excluded(cli, write, hook):
    for name in ("a b.md", "old.md", "draft.md", "untracked.md"):
        write(name, f"It is {STALE}")
    own = {"id": hook["id"], "exclude": "^old"}
    write(".pre-commit-config.yaml", yaml.dump({"exclude": "draft", "repos": [{"hooks": [own]}]}))
    subprocess.run(["git", "init", "-q"], check=True)
    subprocess.run(["git", "add", "a b.md", "old.md", "draft.md"], check=True)
    program, *arguments = shlex.split(hook["entry"])
    assert (program, hook["always_run"]) == ("threecard", True)
    assert hook.items() >= DEFAULTS.items()
    shown = cli(shlex.join(arguments), int("--check" in arguments)).stdout
    assert shown.startswith("a b.md:1: 9% -> 2.32%\n1 marker, ")


@pytest.mark.parametrize(
    ("entries", "updated"),
    [
        ([{"files": "^a"}, {"files": "^b"}], {"a.md", "b.html"}), ([{"exclude_types": ["markdown"]}], {"b.html"}),
        ([{"types_or": ["markdown", "png"]}], {"a.md"}), ([{"files": "^a"}, {"files": "^b", "args": ["--check"]}], {"a.md"}),
        ([{"files": "^a"}, {"files": "^b", "stages": ["manual"]}], {"a.md"}), ([{"files": "^a", "stages": ["commit"]}, {"stages": ["pre-push"]}], {"a.md"}),
        ([{"files": "^a"}, {"files": "^b", "stages": ["pre-merge-commit"]}], {"a.md"}),
        ([{"files": "^b", "stages": ["manual"]}], {"b.html"}),
    ],
)  # fmt: skip
def test_a_hook_filters_pages_as_pre_commit_does(cli, write, entries, updated):
    pages = [write(name, f"It is {STALE}") for name in ("a.md", "b.html")]
    write("a.png", b"\x89PNG\0")
    write(
        ".pre-commit-config.yaml",
        yaml.dump({"repos": [{"hooks": [{"id": "x"} | e for e in entries]}]}),
    )
    subprocess.run(["git", "init", "-q"], check=True)
    subprocess.run(["git", "add", "."], check=True)
    cli("sync --hook x")
    assert {page.name for page in pages if "2.32%" in page.read_text()} == updated


@pytest.mark.parametrize(("table", "key"), [("catalog bet=prime", "set=rules.decks=6"), ("hands", "bet=prime"), ("pair_plus", "bet=ante")])  # fmt: skip
def test_a_key_that_a_table_does_not_take_is_pointed_out(cli, write, table, key):
    write("a.md", f"<!-- threecard table={table} {key} -->\n<!-- /threecard -->\n")
    assert f"{key.partition('=')[0]}= has no effect" in cli("sync a.md").stderr


@pytest.mark.parametrize(("config", "stale"), [("ci/hooks.yml", 1), ("notes.txt", 2)])
def test_a_hook_that_is_configured_elsewhere_misses_no_stale_page(cli, write, config, stale):
    pages = [write(name, f"It is {STALE}") for name in ("a.md", "old.md")]
    Path("ci").mkdir()
    write(config, yaml.dump({"repos": [{"hooks": [{"id": "x", "exclude": "old"}]}]}))
    subprocess.run(["git", "init", "-q"], check=True)
    subprocess.run(["git", "add", "."], check=True)
    assert f"{stale} stale" in cli("sync --check --hook x", 1).stdout
    cli("sync --hook x")
    assert STALE in pages[1].read_text()


@pytest.mark.parametrize(
    ("options", "stale"),
    [("run", "a"), ("run --hook-stage manual", "b"), ("run --hook-stage=push", "c"), ("hook-impl --hook-type=pre-push", "c")],
)  # fmt: skip
def test_a_hook_looks_at_the_pages_of_the_stage_that_is_running(write, options, stale):
    stages = {"a": "pre-commit", "b": "manual", "c": "pre-push"}
    entries = [{"id": "x", "files": f"^{name}", "stages": [s]} for name, s in stages.items()]
    for name in stages:
        write(f"{name}.md", f"It is {STALE}")
    write(".pre-commit-config.yaml", yaml.dump({"repos": [{"hooks": entries}]}))
    hook = [sys.executable, "-m", "analyzer", "sync", "--check", "--hook", "x"]
    write("pre-commit", f"import subprocess; subprocess.run({hook})")
    subprocess.run(["git", "init", "-q"], check=True)
    subprocess.run(["git", "add", "."], check=True)
    said = subprocess.check_output([sys.executable, "./pre-commit", *options.split()], text=True)
    assert re.findall(r"(\w)\.md", said) == [stale]


def test_a_remark_that_opens_like_ours_is_not_lost(cli, write):
    marker = '<!-- threecard table=compare games="5-4-1 5-3-1" set=rules.ties=player -->'
    page = write("a.md", f"{marker}\n<!-- /threecard -->\n")
    cli("sync a.md")
    synced = page.read_text()
    page.write_text(synced.replace("the player wins a tie", "the dealer is slow on Fridays"))
    assert "Throughout: the dealer is" in cli.error("sync a.md")
    assert "slow on Fridays" in page.read_text()
    page.write_text(synced.replace("ties=player", "qualifier=K"))
    cli("sync a.md")
    assert "king high" in page.read_text()


@pytest.mark.parametrize("seed", seeds(5))
def test_any_rules_that_we_wrote_below_a_comparison_are_replaced(cli, write, seed):
    page = write(
        "a.md",
        '<!-- threecard table=compare games="g.json g.json" bet=ante -->\n<!-- /threecard -->\n',
    )
    spec = inventions.game(random.Random(seed), cards=7)
    write("g.json", json.dumps(spec))
    cli("sync a.md")
    assert "Throughout" in page.read_text()
    write(
        "g.json",
        json.dumps(
            spec | {"rules": {"removed": LOW_CARDS}, "raises": {"1": "always"}, "strategy": {}}
        ),
    )
    cli("sync a.md")


def test_a_name_typed_in_a_row_that_went_stale_is_not_lost(cli, write):
    page = write(
        "a.md", "<!-- threecard table=pair_plus game=40-30-6-4-1 -->\n<!-- /threecard -->\n"
    )
    cli("sync a.md")
    page.write_text(page.read_text().replace("| Flush ", "| Colour ").replace("6-4-1", "6-3-1"))
    assert "Colour" in cli.error("sync a.md")


def test_a_column_of_numbers_added_to_a_comparison_is_not_lost(cli, write):
    page = write(
        "a.md", '<!-- threecard table=compare games="5-4-1 5-3-1" -->\n<!-- /threecard -->\n'
    )
    cli("sync a.md")
    ends = iter((" Casinos |", "--:|", " 12 |", " 3 |"))
    page.write_text(re.sub(r"(?m)^\|.*", lambda row: row[0] + next(ends), page.read_text()))
    assert "Casinos" in cli.error("sync a.md")


def test_a_typed_name_is_kept_though_it_has_a_word_of_ours(write):
    write("a.toml", 'name = "Lakeside Casino"\n[pair_plus]\npair = 1')
    page = Path(write("a.md", '<!-- threecard table=compare games="a.toml 40-30-6-4-1" -->\n<!-- /threecard -->\n'))  # fmt: skip
    analyzer.sync(page)
    page.write_text(typed := page.read_text().replace("Lakeside Casino", "High Roller Room"))
    with pytest.raises(analyzer.InputError, match="High Roller Room"):
        analyzer.sync(page)
    assert page.read_text() == typed


@pytest.mark.parametrize(
    ("edit", "kept"),
    [
        (lambda text: text.replace("Lakeside Casino", "Upstairs"), "Upstairs"),
        (lambda text: re.sub(r"(?m)^\| Table.*", r"\g<0> Minimum bet |", text).replace(":|\n", ":|--:|\n").replace(" |\n| 40", " | 5 |\n| 40"), "Minimum bet"),
    ],
)  # fmt: skip
def test_a_name_or_a_column_is_kept_though_the_games_have_changed_too(write, edit, kept):
    game = 'name = "Lakeside Casino"\n[pair_plus]\npair = {}'
    write("a.toml", game.format(1))
    page = Path(write("a.md", '<!-- threecard table=compare games="a.toml 40-30-6-4-1" -->\n<!-- /threecard -->\n'))  # fmt: skip
    analyzer.sync(page)
    write("a.toml", game.format(2))
    page.write_text(typed := edit(page.read_text()).replace('4-1"', '3-1"'))
    with pytest.raises(analyzer.InputError, match=kept):
        analyzer.sync(page)
    assert page.read_text() == typed

"""Marked figures and tables, kept true. No other byte of a file changes."""

import os
from collections.abc import Iterable, Iterator
from contextlib import suppress
from difflib import unified_diff
from pathlib import Path
from typing import NamedTuple

from analyzer.counting.analysis import Analysis, analyze
from analyzer.counting.lines import hands
from analyzer.errors import InputError, at, unknown
from analyzer.game.bets import ANTE_PLAY, BETS
from analyzer.questions.compare import published
from analyzer.questions.figures import figure
from analyzer.reading.catalog import catalog_names
from analyzer.reading.files import STDIN, encoding_of, read_bytes
from analyzer.reading.names import BET_NAMES, bet_of_game, key_of
from analyzer.reading.pays import looks_like_shorthand
from analyzer.reading.source import Source, load
from analyzer.writing.cite import PLACES
from analyzer.writing.document import Block, Document, Heading, counted
from analyzer.writing.escapes import printable
from analyzer.writing.files import write_file
from analyzer.writing.formats import FORMATS, checked_places
from analyzer.writing.markers import LINE_END, Marker, count_marks, find_markers
from analyzer.writing.pages.analysis import figures_table, hands_table, return_table
from analyzer.writing.pages.strategy import chart_by_view
from analyzer.writing.pages.tables import catalog_table

MAX_BYTES = 20_000_000
TABLES = (*BETS, "figures", "strategy", "hands", "six_card_hands", "catalog", "catalog_odds")


class Stale(NamedTuple):
    path: str
    line: int
    old: str
    new: str


class Synced(NamedTuple):
    markers: int
    stale: list[Stale]  # found so, and rewritten unless this was only a check
    notes: list[str]


def sync(paths: Source | Iterable[Source], *, check: bool = False) -> Synced:
    """Fill the markers of every file. If any marker is broken, nothing is written."""
    filler, markers, stale, rewritten = _Filler(), 0, [], {}
    files: Iterable[Source] = [paths] if isinstance(paths, str | os.PathLike) else paths
    for path in [os.fspath(file) for file in files]:
        with at(path):
            text, encoding = _read(path)
            is_html = path.lower().endswith((".html", ".htm", ".xhtml"))
            line_end = _line_end(text[:100_000], "\n")
            pieces, done = [], 0
            found = find_markers(text, is_html=is_html)
            if is_html and count_marks(text) > len(found):
                filler.notes.append(f"{path}: markers inside code or scripts were left alone.")
            for marker in found:
                with at(f"line {marker.line}"):
                    new = filler.fill(marker, Path(path).parent, "html" if is_html else "markdown")
                old = text[marker.start : marker.end]
                new = new.replace("\n", _line_end(old, line_end))
                new = new.encode(encoding, "xmlcharrefreplace").decode(encoding)
                markers += 1
                if new != old:
                    stale.append(Stale(path, marker.line, old, new))
                    pieces += [text[done : marker.start], new]
                    done = marker.end
            if pieces:
                rewritten[path] = "".join([*pieces, text[done:]]).encode(encoding, "surrogatepass")
    for path, data in {} if check else rewritten.items():
        write_file(path, [data])
    return Synced(markers, stale, filler.notes)


def sync_lines(synced: Synced, *, check: bool) -> Iterator[str]:
    """What was stale, as a difference, and a last line that sums it up."""
    for path, line, old, new in synced.stale:
        if "\n" not in old + new:
            yield printable(f"{path}:{line}: {old or '(empty)'} -> {new}")
            continue
        yield printable(f"{path}:{line}: table")
        changes = list(unified_diff(old.strip().splitlines(), new.strip().splitlines(), n=0))[2:]
        yield from (f"  {printable(row)}" for row in changes if check and row[0] != "@")
    verb = "stale. To mend them, run threecard sync without --check" if check else "updated"
    yield f"{counted(synced.markers, 'marker')}, " + (
        f"{len(synced.stale):,} {verb}." if synced.stale else "all fresh."
    )


def _line_end(text: str, otherwise: str) -> str:
    first = LINE_END.search(text)
    return first[0] if first else otherwise


def _read(path: str) -> tuple[str, str]:
    """The text, and an encoding that gives the very same bytes back."""
    if path == STDIN:
        raise InputError("sync rewrites files, so it needs the name of one.")
    data = read_bytes(path, MAX_BYTES)
    found = encoding_of(data)
    # Python writes UTF-16 in one byte order only, and Latin-1 carries any other bytes through.
    for encoding in (found, f"{found}-be", "latin-1"):
        with suppress(UnicodeError, LookupError):
            text = data.decode(encoding, "surrogatepass")
            if text.encode(encoding, "surrogatepass") == data and "\0" not in text:
                return text, encoding
    raise InputError("it is binary, not text. Give a Markdown or HTML file.")


class _Filler:
    """Analyzes each game once, however many markers name it."""

    def __init__(self) -> None:
        self._analyses: dict[object, Analysis] = {}
        self.notes: list[str] = []

    def fill(self, marker: Marker, folder: Path, format: str) -> str:
        analysis, places = self._analysis(marker, folder), checked_places(marker.get("places"))
        if name := marker.get("figure"):
            return _figure(analysis, name, PLACES if places is None else places)
        table = FORMATS[format](Document(_blocks(analysis, marker), {}), places)
        lines = ["", *table.splitlines(), ""] if format == "markdown" else table.splitlines()
        return (
            "".join(f"\n{(marker.indent + line).rstrip()}" for line in lines) + f"\n{marker.indent}"
        )

    def _analysis(self, marker: Marker, folder: Path) -> Analysis:
        name, keys = marker.get("game") or "standard", marker.keys
        is_file = name not in catalog_names() and not looks_like_shorthand(name)
        source: Source = folder / name if is_file else name
        if is_file and not Path(source).is_file():
            raise InputError(f"game={name} is no file beside this one, catalog name or shorthand.")
        key = (
            source,
            *(tuple(keys.get(k, ())) for k in ("pays", "set", "stake", "threshold", "pick")),
        )
        if key not in self._analyses:
            game = load(
                source,
                pays=keys.get("pays", ()),
                settings=keys.get("set", ()),
                stakes=keys.get("stake", ()),
                threshold=marker.get("threshold"),
                pick=keys.get("pick", ()),
            )
            self._analyses[key] = analyze(game)
            self.notes += [note for note in game.notes if note not in self.notes]
        return self._analyses[key]


def _figure(analysis: Analysis, name: str, places: int) -> str:
    owner, _, measure = name.partition(".")
    if BET_NAMES.get(key_of(owner)) is ANTE_PLAY and key_of(measure) == "threshold":
        strategy = analysis.bets[bet_of_game(analysis.game, owner).name].strategy
        chart = strategy and strategy.chart
        if not chart or not chart.threshold or (analysis.game.raises and chart.exceptions):
            raise InputError("this game has no single threshold. Use table=strategy.")
        return str(chart.threshold)
    return figure(analysis, name).shown(places)


def _blocks(analysis: Analysis, marker: Marker) -> list[Block]:
    name, game, bet = key_of(marker.get("table") or ""), analysis.game, marker.get("bet")
    if name in BET_NAMES or name in analysis.bets:
        return [return_table(analysis.bets[bet_of_game(game, name).name])]
    if name == "figures":
        return [figures_table(analysis.bets[bet_of_game(game, bet).name])]
    if name == "strategy":
        strategy = analysis.bets[bet_of_game(game, ANTE_PLAY.name).name].strategy
        return chart_by_view(strategy) if strategy else []
    if name in ("hands", "six_card_hands"):
        return [hands_table(hands(game, six=name != "hands"))]
    if name == "catalog":
        return [catalog_table(published(bet))]
    if name == "catalog_odds":
        return [
            block
            for one in published(bet)
            for block in (Heading(f"{one.game.name}: {one.bet.title}", 3), return_table(one))
        ]
    raise unknown("table", name, dict.fromkeys((*analysis.bets, *TABLES)))

"""`analyze` and `hands`: what the bets of a game return, and how often hands are dealt."""

import re
from collections.abc import Iterator
from typing import Unpack, cast

from analyzer import __version__
from analyzer.analysis.bets import (
    BetAnalysis,
    bet_blocks,
    bet_data,
    caveats,
    check_grouping,
    figures_table,
    hands_table,
    left_to_the_round,
    return_table,
)
from analyzer.analysis.figures import (
    ByName,
    Figure,
    Figures,
    Threshold,
    as_claimed,
    bet_of_figure,
    holds,
    number,
    threshold_of,
)
from analyzer.analysis.round import Round, round_tables
from analyzer.commands.load import Changes, game_of, load
from analyzer.commands.read import Source
from analyzer.counting.lines import HandCount, hands_dealt
from analyzer.english import listing
from analyzer.errors import InputError, in_advice
from analyzer.exact import percent
from analyzer.game.model import Game
from analyzer.game.paytable import ANTE_PLAY
from analyzer.game.ranking import OTHER
from analyzer.game.rule_words import rules_words
from analyzer.game.rules import Rules
from analyzer.game.words import condition_words, label
from analyzer.gamefiles.catalog import about_its_source, has_left_its_source
from analyzer.gamefiles.names import THRESHOLD, figure_named
from analyzer.gamefiles.remarks import basis_paragraphs
from analyzer.output.answer import Answer, Tables
from analyzer.output.document import (
    Block,
    Data,
    Document,
    Heading,
    Layout,
    Paragraph,
    Table,
    as_one_table,
    rate,
)


class Analysis(Figures, Answer):
    RECORDS, OPTIONS = "bets", ("columns", "group")

    def summary(self) -> str:
        edges = (f"{one.bet.title} {percent(one.house_edge)}" for one in self.bets.values())
        return f"of {self.game.name}, house edge: {', '.join(edges)}"

    def document(self, layout: Layout) -> Document:
        game, warnings = self.game, source_warnings(self)
        check_grouping(layout, game.bets)
        blocks: list[Block] = [Heading(game.name, 1), edges_sentence(self)]
        blocks += [Paragraph(warning, warns=True) for warning in warnings]
        for one in self.bets.values():
            blocks += [Heading(one.bet.title), *bet_blocks(one, layout)]
        data: Data = {
            "name": game.name,
            "source": game.source,
            "version": __version__,
            "rules": rules_words(game, as_data=True),
            "lines": {name: line.text for name, line in game.lines_in_use.items()},
            "bets": {name: bet_data(one) for name, one in self.bets.items()},
        }
        if self.round:
            whole_round = self.round.document(layout)
            blocks += [Heading("The whole round"), *whole_round.blocks]
            data["round"] = whole_round.data
        blocks += [Heading("Rules"), *rules_blocks(game)]
        notes = [*game.notes, *warnings]
        data["notes"] = [*notes, *(note for one in self.bets.values() for note in caveats(one))]
        return Document(blocks, data, notes)

    def named_tables(self, layout: Layout) -> Tables:
        bets = self.bets.values()
        tables: Tables = {"bets": lambda: [as_one_table(_of_its_bet(one, layout) for one in bets)]}
        if self.game.stakes:
            tables |= round_tables(self.game, lambda: cast(Round, self.round))
        for one in bets:  # a user's bet keeps its name, even that of another table
            tables |= one.named_tables(layout)
        tables["figures"] = lambda: (one.by_itself(figures_table(one)) for one in bets)
        return ByName(tables | {"lines": lambda: [lines_table(self.game)]})


def _of_its_bet(one: BetAnalysis, layout: Layout) -> Table:
    """A return table in which each row names its bet, under headings that all bets share."""
    table = one.by_itself(return_table(one, layout))
    headers = ["Outcome" if header == "Hand" else header for header in table.headers]
    rows = [[one.bet.title, *row] for row in table.rows]
    return table._replace(headers=["Bet", *headers], rows=rows, of={})


class Hands(Answer, list[HandCount]):
    RECORDS, OPTIONS = "hands", ("columns",)

    def summary(self) -> str:
        return ", ".join(f"{name} {combinations}" for name, combinations, _ in self)

    def document(self, layout: Layout) -> Document:
        total = sum(count.combinations for count in self)
        data = {"hands": [count._asdict() for count in self], "total_combinations": total}
        return Document([hands_table(self, layout)], data)

    def named_tables(self, layout: Layout) -> Tables:
        name = "six_card_hands" if self[-1].name == OTHER else "hands"
        return {name: lambda: [hands_table(self, layout)]}


def analyze(game: Source = "standard", **changes: Unpack[Changes]) -> Analysis:
    """Count every deal of the game and price it. The keywords are those of `load`."""
    return Analysis(load(game, **changes))


def hands(game: Source | None = None, *, six: bool = False) -> Hands:
    """How often each category is dealt, best first: of three cards, or the best five of six."""
    return Hands(hands_dealt(Rules() if game is None else game_of(game).rules, six=six))


def figure(analysis: Analysis | Source, name: str) -> Figure | Threshold:
    """The figure with a name such as `pair_plus.house_edge` or `round.mean`."""
    analysis = analysis if isinstance(analysis, Analysis) else Analysis(load(analysis))
    full = figure_named(name, analysis.game)
    if full.measure == THRESHOLD:
        return threshold_of(bet_of_figure(analysis, full), full)
    return number(analysis, full)


def edges_sentence(analysis: Analysis) -> Paragraph:
    sentences = []
    for one in analysis.bets.values():
        basis = " of the Ante" if one.bet == ANTE_PLAY else ""
        alone = ", before any cap or forfeit" if left_to_the_round(analysis.game, one) else ""
        title = one.bet.title.replace("{", "{{").replace("}", "}}")
        sentences.append(f"The house edge of {title} is {{}}{basis}{alone}.")
    edges = [rate(one.house_edge) for one in analysis.bets.values()]
    return Paragraph(" ".join(sentences), numbers=edges)


def rules_blocks(game: Game) -> list[Block]:
    return [
        Paragraph(rules_words(game)),
        *basis_paragraphs([game]),
        *([lines_table(game)] if game.lines_in_use else []),
        *source_blocks(game),
    ]


def source_blocks(game: Game) -> list[Block]:
    """The catalog marks each part of a source as seen, or as reported by a third party."""
    words = re.sub(r"(^|; )reported: ([^;]*)", r"\1\2 (at second hand)", game.source or "")
    words = re.sub(r"(^|; )seen: ", r"\1", words)
    lead = "Source, before it was changed" if has_left_its_source(game) else "Source"
    return [Paragraph(f"{lead}: {words}")] if words else []


def lines_table(game: Game) -> Table:
    rows = [
        [label(name, game.titles), condition_words(line.condition, game), line.text]
        for name, line in game.lines_in_use.items()
    ]
    return Table(("Line", "Holds when", "As written"), rows)


# Whether a game is still the one that its source and its stated figures were written for.

MOST_CLAIMS = 4  # that a warning spells out


def source_warnings(analysis: Figures) -> list[str]:
    """What a reader must be told before the game goes out under that source."""
    game, found = analysis.game, about_its_source(analysis.game)
    if wrong := list(_wrong_claims(analysis)):
        more = [f"{len(wrong) - MOST_CLAIMS:,} more"] if len(wrong) > MOST_CLAIMS else []
        found.append(
            f"Not all the figures stated for {game.name} hold: "
            f"{listing([*wrong[:MOST_CLAIMS], *more], 'and')}. They may belong to other pays."
        )
    return found


def _wrong_claims(analysis: Figures) -> Iterator[str]:
    claims = analysis.game.claims
    if analysis.game.stated.figures:  # only then is the import worth its time
        from analyzer.analysis.claims import claims_and_open

        claims = claims_and_open(analysis.game)[0]
    for name, claim in claims.items():
        try:
            actual = number(analysis, figure_named(name, analysis.game))
        except InputError:
            yield f"{in_advice(name, 'figure', name)} has no value here"
            continue
        if not holds(claim, actual):
            yield f"{actual.name.in_advice} is {as_claimed(claim, actual)} (stated {claim.text})"

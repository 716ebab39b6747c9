"""`odds`: for each of the player's hands, how it fares against the dealer and what it is worth."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import cached_property
from operator import mul
from typing import NamedTuple

from analyzer.analysis.hands import (
    DEALER_RESULTS,
    Alike,
    HandCounter,
    HandOdds,
    value_of_folding,
    view_named,
)
from analyzer.analysis.playing import forced_folds
from analyzer.commands.load import load
from analyzer.commands.read import Source
from analyzer.counting.lookup import HandSet, Lookup
from analyzer.counting.remainder import count, shoe_hands
from analyzer.english import capitalized, counted, key_of
from analyzer.errors import InputError, argument, at_argument, unknown
from analyzer.exact import as_text
from analyzer.game.cards import RANK_WORDS, RANKS, Shape, spell
from analyzer.game.model import Game
from analyzer.game.paytable import ANTE_PLAY
from analyzer.game.ranking import Strength
from analyzer.game.rule_words import qualifier_words
from analyzer.game.settlement import FOLD
from analyzer.game.sight import View
from analyzer.game.words import (
    actions_words,
    floor_words,
    label,
    or_better,
    ranks_words,
    shape_words,
    turned,
    view_words,
)
from analyzer.gamefiles.settings import with_ante
from analyzer.output.answer import Answer, Tables
from analyzer.output.document import (
    NONE,
    Block,
    Cell,
    Data,
    Document,
    Heading,
    Layout,
    Paragraph,
    Table,
    decimal,
    rate,
    whole,
)

GROUPINGS = ("category", "ranks", "suits", "dealer")
HEADINGS = {
    "hand": "Hand",
    "category": "Category",
    "combinations": "Hands",
    "probability": "Probability",
    "unqualified": "Dealer does not qualify",
    "win": "Win",
    "tie": "Tie",
    "lose": "Lose",
    "unqualified_deals": "Deals not qualified",
    "win_deals": "Deals won",
    "tie_deals": "Deals tied",
    "lose_deals": "Deals lost",
    "play": "Worth if played",
    "value": "Value",
    "return": "Return",
    "decision": "Decision",
}
OF_THE_ANTE = ("play", "value", "return", "decision")
USUAL = ("hand", "combinations", "probability", *DEALER_RESULTS, "play", "value", "decision")
NARROW = ("hand", "combinations", *DEALER_RESULTS, "play", "decision")


class OddsRow(NamedTuple):
    category: str
    ranks: str | None
    hand: str | None  # one of them, where a row is for a pattern of suits
    combinations: int
    probability: Fraction
    dealer: dict[str, int]
    play: Fraction | None
    value: Fraction | None
    decision: str | None
    raises: list[int]  # the sizes that are made


class DealerRow(NamedTuple):
    category: str
    ranks: str | None  # the top card of a high card
    combinations: int
    probability: Fraction
    qualifies: bool


class Odds(Answer):
    RECORDS, OPTIONS = "rows", ("columns",)

    def __init__(self, game: Game, by: str, view: View | None) -> None:
        self.game, self.by, self.view = game, by, view
        self._has_ante = ANTE_PLAY in game.bets
        if not self._has_ante:  # its hands are compared all the same, but none need qualify
            qualifier = game.rules.qualifier if game.asks_who_qualifies else Shape(())
            game = with_ante(game).having(qualifier=qualifier)
        self._dealt, self._qualifier = game, game.rules.qualifier

    def summary(self) -> str:
        return f"of {self.game.name} by {self.by}: {counted(len(self.rows), 'row')}"

    @property
    def rows(self) -> list[OddsRow] | list[DealerRow]:
        return self.dealer_hands if self.by == "dealer" else self.player_hands

    @cached_property
    def player_hands(self) -> list[OddsRow]:
        deals, order = sum(one.deals for one in self._odds), self.game.rules.hand_ranking
        return [
            OddsRow(
                category=order.category(order.shape(one.hand)),
                ranks=None if self.by == "category" else ranks_words(order.shape(one.hand)),
                hand=spell(one.hand) if self.by == "suits" else None,
                combinations=one.combinations,
                probability=Fraction(one.deals, deals),
                dealer=one.dealer,
                play=one.play if self._has_ante else None,
                value=one.value if self._has_ante else None,
                decision=one.decision if self._has_ante else None,
                raises=[size for size in one.actions if size != FOLD and self._has_ante],
            )
            for one in self._odds
        ]

    @cached_property
    def value(self) -> Fraction | None:
        """That of all the hands together, in Antes."""
        money = sum(one.value * one.deals for one in self._odds)
        return Fraction(money, sum(one.deals for one in self._odds)) if self._has_ante else None

    @cached_property
    def _odds(self) -> list[HandOdds]:
        counter, order = (
            HandCounter.of_the_ante(self._dealt, self.view),
            self.game.rules.hand_ranking,
        )

        def strength(alike: Alike) -> Strength:
            return order.strength(order.shape(alike.hand))

        hands = sorted(counter.every_hand(), key=strength, reverse=True)
        if self.by == "suits":
            return counter.by_suits(hands)
        return counter.grouped(hands, strength if self.by == "ranks" else lambda h: strength(h)[0])

    @cached_property
    def dealer_hands(self) -> list[DealerRow]:
        dealing, groups = self._dealt.rules.dealing, dict[tuple[str, str | None, bool], int]()
        dealt, least = shoe_hands(dealing), dealing.strength_of(dealing.qualifier)
        lookup = dealt.lookup
        for place, shape in reversed(list(enumerate(lookup.shapes))):
            category = dealing.ranking.category(shape)
            top = RANKS[shape.ranks[0]] if category == "high_card" else None
            key = category, top, dealing.ranking.strength(shape) >= least
            groups[key] = groups.get(key, 0) | lookup.of_shapes(place, place)
        showing = self._by_weight(lookup)
        counts = {
            key: {
                weight: count(hands & some, dealt.all) for weight, some in showing.items() if weight
            }
            for key, hands in groups.items()
        }
        weights = {key: sum(map(mul, ways, ways.values())) for key, ways in counts.items()}
        return [
            DealerRow(
                *key[:2], sum(counts[key].values()), Fraction(weight, sum(weights.values())), key[2]
            )
            for key, weight in weights.items()
            if weight
        ]

    def _by_weight(self, lookup: Lookup) -> dict[int, HandSet]:
        """The dealer's hands, by how likely each is to give the view."""
        if (asked := self.view) is None:
            return {1: lookup.every}
        weights, hands = dict[object, int](), defaultdict[int, HandSet](int)
        for place, hand in enumerate(lookup.hands):
            # The weight depends only on which of the view's groups each card is in.
            key = tuple([group >> card & 1 for card in hand for group in asked.groups])
            if key not in weights:
                shown = self.game.rules.sight.shown(hand).items()
                weights[key] = sum(weight for view, weight in shown if view.is_within(asked))
            hands[weights[key]] |= 1 << place
        return hands

    def document(self, layout: Layout) -> Document:
        seeing = f", seeing {view_words(self.view)}" if self.view else ""
        blocks: list[Block] = [Heading(f"Odds for {self.game.name}{seeing}", 1)]
        if self.by != "dealer":
            blocks += [Heading("The player's hands"), *self.player_blocks(layout)]
        else:
            _refuse_columns(layout)
            blocks += map(Paragraph, self.caveats())
        blocks += [Heading("The dealer's hands"), *self.dealer_blocks()]
        data: Data = {
            "by": self.by,
            "seen": self.view.name if self.view else None,
            "rows": [row._asdict() for row in self.rows],
            "value": None if self.by == "dealer" else self.value,
            "dealer_hands": [row._asdict() for row in self.dealer_hands],
            "notes": [*self.game.notes, *self.caveats()],
        }
        return Document(blocks, data, self.game.notes)

    def named_tables(self, layout: Layout) -> Tables:
        def of_the_dealer() -> list[Table]:
            _refuse_columns(layout)
            return [self._dealer_table()]

        dealers: Tables = {"dealer_hands": of_the_dealer}
        if self.by == "dealer":
            return {"odds": dealers["dealer_hands"]} | dealers
        return {"odds": lambda: [self.player_table(layout).noted(self.legend())]} | dealers

    def caveats(self) -> list[str]:
        game, said = self.game, list[str]()
        if self.view:
            said.append(f"All chances are for a player who sees {view_words(self.view)}.")
        if self.view and self.view.groups and (game.rules.misread or not self.view.cards):
            said.append(
                "Hands are then not equally likely: one counts for more if it gives the dealer "
                "more such cards to show."
            )
        if self.by == "dealer" or not self._has_ante:
            return said
        if game.rules.sight.cards and not self.view:
            said.append("The figures are means over all that may be seen of the dealer's hand.")
        if (threshold := game.settings.threshold) is not None:
            hands = floor_words(threshold, game.rules)
            said.append(f"The decisions follow the fixed rule of playing {hands}.")
        if game.has_cap_or_forfeit:
            said.append("The figures are for the Ante alone, before any cap or forfeit.")
        return [*said, *forced_folds(game)]

    def player_blocks(self, *layouts: Layout) -> Iterator[Block]:
        """With a table for each layout."""
        yield Paragraph(" ".join([self.legend(), *self.caveats()]))
        yield from map(self.player_table, layouts)
        if self.value is not None:
            in_all = "All the hands together are worth {} Antes"
            in_all += "." if self.view else ", which is a house edge of {}."
            yield Paragraph(
                in_all, numbers=[decimal(self.value, 6, signed=True), rate(-self.value)]
            )

    def dealer_blocks(self) -> Iterator[Block]:
        if self._qualifier.ranks:
            chance = sum(row.probability for row in self.dealer_hands if row.qualifies)
            words = capitalized(qualifier_words(self._dealt.rules))
            yield Paragraph(f"{words}, which is {{}} of the time.", numbers=[rate(chance)])
        yield self._dealer_table()

    def legend(self) -> str:
        dealer = "a dealer who qualifies" if self._qualifier.ranks else "the dealer"
        said = turned(
            "Win, tie and lose are the chances that a hand, played or not, is higher than that of "
            f"{dealer}, equal to it, or lower.",
            self.game.rules,
        )
        if not self._has_ante:
            return f"{said} This game has no Ante, so there is nothing to decide."
        return (
            f"{said} A hand's worth is its expected net result in Antes, with any bonus. A fold is "
            f"worth {value_of_folding(self.game)}, and the value is the worth of what is decided."
        )

    def player_table(self, layout: Layout) -> Table:
        if not self._has_ante and set(layout.columns or ()) & set(OF_THE_ANTE):
            self.game.require(ANTE_PLAY)
        known = [name for name in HEADINGS if self._has_ante or name not in OF_THE_ANTE]
        usual = [n for n in USUAL if n in known and (self._qualifier.ranks or n != "unqualified")]
        cells = [*map(self._cells, self._odds, self.player_hands)]

        def table(names: Sequence[str]) -> Table:
            rows = [[row[name] for name in names] for row in cells]
            return Table([HEADINGS[name] for name in names], rows, options=["columns"])

        whole_table = table(layout.chosen(known, usual))
        if self.by == "category" or layout.columns:
            return whole_table
        # Hundreds of rows that went on in a second part would be of no use on a terminal.
        return whole_table._replace(narrow=table([name for name in usual if name in NARROW]))

    def _cells(self, one: HandOdds, row: OddsRow) -> dict[str, Cell]:
        name = (
            shape_words(self.game.rules.hand_ranking.shape(one.hand))
            if row.ranks
            else label(row.category)
        )
        deals, words = one.deals, actions_words(self.game, one.actions)
        return {
            "hand": row.hand or name,
            "category": label(row.category),
            "combinations": whole(one.combinations),
            "probability": rate(row.probability),
            **{result: rate(Fraction(n, deals)) for result, n in one.dealer.items()},
            **{f"{result}_deals": whole(n) for result, n in one.dealer.items()},
            "play": NONE if one.play is None else decimal(one.play, signed=True),
            "value": decimal(one.value, signed=True),
            "return": rate(row.probability * one.value, signed=True),
            "decision": "mixed" if one.decision == "mixed" else words,
        }

    def _dealer_table(self) -> Table:
        qualifier, rows = self._qualifier, list[list[Cell]]()
        times = Counter((row.category, row.ranks) for row in self.dealer_hands)
        for category, top, combinations, probability, qualifies in self.dealer_hands:
            name = f"{RANK_WORDS[RANKS.index(top)].capitalize()} high" if top else label(category)
            if times[category, top] > 1:  # the qualifier lies within it
                rules = self.game.rules
                short = f"{'above' if rules.low_wins else 'below'} {qualifier}"
                name += f", {qualifier} {or_better(rules)}" if qualifies else f", {short}"
            rows.append(
                [name, whole(combinations), rate(probability), "yes" if qualifies else "no"]
            )
        shown = 4 if self._has_ante or qualifier.ranks else 3  # else nobody asks who qualifies
        headers = ("Dealer's hand", "Hands", "Probability", "Qualifies")
        return Table(headers[:shown], [row[:shown] for row in rows])


def _refuse_columns(layout: Layout) -> None:
    if layout.columns:
        raise InputError(
            f"{argument('columns')} does not apply to the dealer's table. Leave it out."
        )


def odds(game: Source = "standard", by: str = "ranks", *, seen: str | None = None) -> Odds:
    """A row for each hand, best first. `by` is category, ranks or suits, or else dealer."""
    game = load(game)
    with at_argument("by"):
        if key_of(as_text(by)) not in GROUPINGS:
            raise unknown("grouping", by, GROUPINGS)
    with at_argument("seen"):
        return Odds(game, key_of(by), view_named(game.rules, seen))

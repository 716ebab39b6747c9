"""What a table wins over some hours, and what a change or a dealer's slip makes of that."""

from collections.abc import Iterator
from fractions import Fraction
from typing import NamedTuple

from analyzer.analysis.round import Round
from analyzer.counting.decisions import Deals, decide
from analyzer.counting.enumerator import enumerator_for
from analyzer.counting.lookup import lookup_for
from analyzer.counting.strategy import Strategy
from analyzer.english import distinct
from analyzer.errors import InputError, argument, at_argument, quote
from analyzer.exact import parse_number, parse_rate, plain, plain_rate, rounded
from analyzer.game.keys import OF_WHAT_IS_SEEN
from analyzer.game.model import Game, raises_meant
from analyzer.game.paytable import ANTE_PLAY
from analyzer.game.settlement import Payouts
from analyzer.game.words import floor_words, stakes_words
from analyzer.output.document import Cell, Table, decimal


class HouseWin(NamedTuple):
    """In money, from all the seats together."""

    name: str
    per_round: Fraction
    per_hour: Fraction
    total: Fraction
    change: Fraction  # the total, less that of the first game


class Forecast:
    def __init__(
        self, games: list[Game], pace: Fraction | None, hours: object, share: str | Fraction | None
    ) -> None:
        if pace is None or hours is None:
            needed = f"{argument('hours', '8760')} and {argument('rounds_per_hour', '40')}"
            raise InputError(f"what a table wins needs a time and a pace, such as {needed}.")
        with at_argument("hours"):
            self._games, self._pace, self._hours = games, pace, parse_number(hours)
        with at_argument("share"):
            self._share = None if share is None else _checked_share(share, games)
        wins = [*map(self._per_round, games)]
        rounds, names = self._pace * self._hours, distinct(game.name for game in games)
        self.wins = [
            HouseWin(name, win, win * pace, win * rounds, (win - wins[0]) * rounds)
            for name, win in zip(names, wins, strict=True)
        ]

    def _per_round(self, game: Game) -> Fraction:
        first, share = self._games[0], self._share
        if share is None or game is first:
            return -game.settings.players * Round(game).mean
        mean = (1 - share) * Round(first).mean + share * _unnoticed(game, first)
        return -game.settings.players * mean

    def sentences(self) -> Iterator[str]:
        """One for each later game, or for the first if there is no other."""
        (usual, *others), (first, *later) = self._games, self.wins
        hours, pace = (plain(number, grouped=True) for number in (self._hours, self._pace))
        when = f"in {hours} hour{'s' * (self._hours != 1)} at {pace} rounds an hour"
        if not later:
            verb = "lose" if first.total < 0 else "win"
            wins = f"is expected to {verb} {_money(abs(first.total))} {when}"
            yield f"With {first.name}, a table {_seats(usual)} {wins}."
        for game, win in zip(others, later, strict=True):
            lead = f"With {win.name} in place of {first.name}"
            if self._share is not None:
                lead += f" in {plain_rate(self._share)} of rounds, unnoticed"
                game = game.having(threshold=usual.settings.threshold)
            gain = f"{_money(abs(win.change))} {'more' if win.change > 0 else 'less'}"
            wins = f"is expected to win {gain if win.change else 'the same'} {when}"
            was = "" if _seats(game) == _seats(usual) else f" for a table {_seats(usual)}"
            totals = f"{_money(win.total)} against {_money(first.total)}{was}"
            yield f"{lead}, a table {_seats(game)} {wins}: {totals}."
        plays = {(*_what_is_seen(game).values(), game.settings.threshold) for game in self._games}
        if self._share is not None and len(plays) > 1:
            yield (
                f"The players always play as in {first.name}, so a card that is seen only in a "
                "later game, or its threshold, changes nothing here."
            )

    def table(self) -> Table:
        headers = ("Game", "House win per round", "Per hour", "In all", "Change")
        rows: list[list[Cell]] = [
            [
                name,
                decimal(per_round),
                decimal(per_hour, 2),
                decimal(total, 2),
                decimal(change, 2, signed=True),
            ]
            for name, per_round, per_hour, total, change in self.wins
        ]
        if self._share is not None:
            for row in rows[1:]:
                row[0] = f"{row[0]} in {plain_rate(self._share)} of rounds"
        return Table(headers, rows)


def _money(amount: Fraction) -> str:
    return rounded(amount, 2, grouped=True)


def _seats(game: Game) -> str:
    players = game.settings.players
    seats = "one player who stakes" if players == 1 else f"{players} players who each stake"
    rule = game.settings.threshold if ANTE_PLAY in game.staked else None
    playing = "" if rule is None else f" ({floor_words(rule, game.rules)} is played)"
    return f"of {seats} {stakes_words(game)}{playing}"


def _checked_share(given: str | Fraction, games: list[Game]) -> Fraction:
    if not 0 <= (share := parse_rate(given)) <= 1:
        raise InputError(f"{quote(given)} is no share of the rounds. Write one from 0% to 100%.")
    if len(games) < 2:
        example = argument("change", {"rules.unqualified_play": "win"})
        raise InputError(f"it needs a second game. Name one, or add {example}.")
    first = games[0]
    for game in games[1:]:
        # A hand holds at most three copies of a card, and further ones may be seen.
        most = 3 + first.rules.sees_cards
        copies = zip(game.rules.shoe.copies, first.rules.shoe.copies, strict=True)
        decides = ANTE_PLAY in game.staked
        noticed = {
            "has other stakes": game.stakes != first.stakes,
            "has another number of players": game.settings.players != first.settings.players,
            "has other raises": decides and raises_meant(game) != raises_meant(first),
            "has another deck": decides
            and first.rules.sight.cards
            and game.rules.shoe.deck != first.rules.shoe.deck,
            "has more cards": decides and any(min(ours, most) > theirs for ours, theirs in copies),
        }
        for what in (what for what, does in noticed.items() if does):
            raise InputError(
                f"beside {first.name}, {game.name} {what}, so the player cannot play the two "
                f"alike. Make them agree in that, or leave out {argument('share')}."
            )
    return share


def _unnoticed(game: Game, usual: Game) -> Fraction:
    """What a player expects from a round of this game, who takes it for the usual one."""
    whole_round = Round(game := game.having(**_what_is_seen(usual)))
    if ANTE_PLAY not in game.staked:
        return whole_round.mean
    return Payouts(game).mean(_played_as(game, usual)) + whole_round.envy


def _played_as(game: Game, usual: Game) -> Deals:
    """The two games may class the hands differently, so here each hand is taken by itself."""
    from analyzer.counting import seen  # numpy is slow to import

    ours, index = enumerator_for(game, game.staked), lookup_for(usual.rules.dealing).index
    action_of, deals = Strategy(usual, decide(usual)).table, Deals()
    views = [usual.rules.sight.views[view] for view in ours.sight.views]
    for batch in ours.tallies():
        tallies, members = seen.as_array(batch.rows), seen.Members.of(batch.classes)
        for renaming in set(members.renamings.tolist()):
            places, classes, _ = (column[members.renamings == renaming] for column in members)
            hands = [ours.lookup.hands[place] for place in places]
            own = tallies[classes][:, :, seen.renamed_views(ours.sight)[renaming]]
            taken, ways = (
                action_of([[index[h]] for h in hands], views),
                [*map(game.rules.shoe.ways, hands)],
            )
            for action in batch.actions:
                counts = seen.deals_where(taken == action, own, ways)
                deals.update(
                    {(result, action): n for result, n in zip(batch.results, counts, strict=True)}
                )
    return deals


def _what_is_seen(game: Game) -> dict[str, object]:
    return {key: getattr(game.rules, key) for key in OF_WHAT_IS_SEEN}

"""Which column of a log is which."""

import re
from collections.abc import Iterable, Mapping, Sequence
from operator import itemgetter

from analyzer.arguments import argument
from analyzer.errors import InputError, listing, quote, unknown
from analyzer.game.bets import BETS
from analyzer.game.model import Game
from analyzer.game.wagers import ANTE, PLAY
from analyzer.reading.names import assignments, key_of

# Each field's names, the surest first: "player" may be a person where "player cards" is there too.
NAMES = {
    "player": ("player_cards", "player_hand", "player"),
    "dealer": ("dealer_cards", "dealer_hand", "dealer"),
    "decision": ("decision", "player_decision", "action", "player_action"),
    "net": ("net", "net_win", "net_result", "profit"),
    "returned": ("returned", "total_returned", "amount_returned"),
}


class Columns:
    def __init__(
        self, places: dict[str, int], delimiter: str, ignored: list[str], wagers: list[str]
    ) -> None:
        self.places, self.delimiter, self.ignored = places, delimiter, ignored
        self.amount = "net" if "net" in places else "returned"
        self.stakes = tuple(field for field in places if field not in (*NAMES, PLAY, *wagers))
        self.wagers = [wager for wager in wagers if wager in places]  # each equals the Ante
        self.player, self.dealer = places["player"], places.get("dealer")
        self.terms = [field for field in places if field not in ("player", "dealer")]
        # One place more, since `itemgetter` gives a tuple only for two or more.
        self.term_cells = itemgetter(*(places[field] for field in self.terms), places[self.amount])


def _squeezed(name: str) -> str:
    """A name without its case, separators or unit: "Pair Plus ($)" is "pairplus"."""
    return re.sub(r"\([^()]*\)|\[[^\[\]]*\]|[\W_]", "", name[:200].lower())


class Fields:
    """What a log of one game may hold, and the names that it may go by."""

    def __init__(self, game: Game, columns: Mapping[str, str] | Iterable[str]) -> None:
        titles = {bet.stake: key_of(bet.title) for bet in (*BETS.values(), *game.bets)}
        titles |= {PLAY: "raise"} if game.raises else {}
        self._wagers = [s.key for s in game.wager_sections if s.key not in (ANTE, PLAY)]
        titles |= {wager: wager for wager in self._wagers}
        self._names = NAMES | {
            field: tuple(
                name + ending
                for name in (field, title)
                for ending in ("", "_bet", "_stake", "_wager")
            )
            for field, title in titles.items()
        }
        self._with_ante = ["dealer", "decision", *[PLAY] * (len(game.allowed) > 1)]
        self._renamed = {}
        # `--column net=Profit`: our name, then the log's. The other way round is understood too.
        for ours, theirs in dict(assignments(columns, "columns", {"net": "Profit"})).items():
            if key_of(ours) not in self._names and key_of(theirs) in self._names:
                ours, theirs = theirs, ours
            if key_of(ours) not in self._names:
                raise unknown(argument("columns"), ours, self._names)
            self._renamed[key_of(ours)] = theirs

    def places(self, header: Sequence[str]) -> dict[str, list[int]]:
        """The places in a header at which each field stands."""
        names, renamed = [_squeezed(name) for name in header[:1000]], self._renamed
        taken = {_squeezed(name) for name in renamed.values()}
        found = {}
        for field, usual in self._names.items():
            others = {_squeezed(name) for name in self._names if name != field}
            options = (
                [_squeezed(renamed[field])]
                if field in renamed
                else [n for n in map(_squeezed, usual) if n not in taken | others]
            )
            if name := next((option for option in options if option in names), None):
                found[field] = [place for place, other in enumerate(names) if other == name]
        return found

    def columns(self, header: Sequence[str], delimiter: str) -> Columns:
        found, renamed = self.places(header), self._renamed
        has = f"Its columns are {quote(', '.join(header), 200)}."
        if absent := [name for field, name in renamed.items() if field not in found and delimiter]:
            raise InputError(
                f"{argument('columns')} names {quote(absent[0])}, which the log lacks. {has}"
            )
        if twice := [field for field, places in found.items() if len(places) > 1]:
            raise InputError(f"two columns are named {twice[0]}. Rename one.")
        if "returned" in renamed and "net" not in renamed:
            found.pop("net", None)
        missing = [] if "player" in found else ["player"]
        missing += [] if found.keys() & {"net", "returned"} else ["net (or returned)"]
        if delimiter and "ante" in found:  # a JSON record may leave out what it does not need
            missing += [field for field in self._with_ante if field not in found]
        if missing:
            raise InputError(
                f"the log has no column for {listing(missing, 'and')}. {has} "
                f"Name it with {argument('columns', {missing[0].split()[0]: 'NAME'})}"
                + (", or as returned if it includes the stakes." if "net" in missing[0] else ".")
            )
        places = {field: at[0] for field, at in found.items()}
        if "net" in places:
            places.pop("returned", None)
        ignored = [name for at, name in enumerate(header) if at not in places.values() and name]
        return Columns(places, delimiter, ignored, self._wagers)

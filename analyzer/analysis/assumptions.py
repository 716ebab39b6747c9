"""What a figure rests on: the part of a game that bears on it, and the pays and money in that."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from typing import Literal

from analyzer.english import counted, listing
from analyzer.exact import plain
from analyzer.game.keys import FORFEITS, KEYS, OF_THE_DECK, OF_THE_RANKING
from analyzer.game.model import Game
from analyzer.game.paytable import ANTE_PLAY, ENVY, Bet, Pay, Paytable, Section
from analyzer.game.rule_words import (
    growth_words,
    line_clauses,
    ranking_words,
    ranks_three_cards,
    round_clauses,
    shoe_clauses,
)
from analyzer.game.rules import Rules, Settings
from analyzer.game.words import lower_label, money, pays_words
from analyzer.gamefiles.settings import settings_of


def cut_down(game: Game, bets: list[Bet], *, in_round: bool = False) -> Game:
    """The game with only what the figures of these bets depend on."""
    paytables = {s.name: game.paytables[s.name] for bet in bets for s in game.sections_of(bet)}
    rules, has_ante = game.rules, ANTE_PLAY in bets
    forfeits = tuple(bet.name for bet in bets if has_ante and bet.name in rules.fold_forfeits)
    with_meter = game if any(bet in game.jackpot_bets for bet in bets) else Game()
    cited = Game(
        paytables=paytables,
        stakes={b.stake: game.stakes[b.stake] for b in bets if in_round or game.needs_stake(b)},
        settings=Settings(
            max_payout=game.settings.max_payout if in_round else None,
            jackpot=with_meter.settings.jackpot,
            seed=with_meter.settings.seed,
            contribution=with_meter.settings.contribution,
            players=game.settings.players if ENVY.name in paytables else 1,
            threshold=game.settings.threshold if has_ante else None,
        ),
        average_jackpot=with_meter.average_jackpot,
        lines=game.lines,
        raises=game.raises if has_ante else {},
    )
    if not has_ante:
        rules = rules_of_the_deal(rules, with_qualifier=cited.asks_who_qualifies)
    cited = cited._replace(rules=rules._replace(fold_forfeits=forfeits), lines=cited.lines_in_use)
    named = {*cited.lines, *(bet.name for bet in bets)}
    named |= {name for s in cited.sections for name in (s.key, *s.lines_with(paytables[s.name]))}
    return cited._replace(titles={name: t for name, t in game.titles.items() if name in named})


def rules_of_the_deal(rules: Rules, *, with_qualifier: bool) -> Rules:
    """The rules that say what is dealt, with the usual ones for all else."""
    kept = [*OF_THE_DECK, *OF_THE_RANKING, *(["qualifier"] if with_qualifier else [])]
    return Rules(**{key: getattr(rules, key) for key in kept})


def all_clauses(game: Game) -> Iterator[str]:
    """Every pay and rule of a game that was cut down, as clauses."""
    for section in (section for section in game.sections if section not in game.wager_sections):
        pays = game.paytables[section.name]
        order = ", tried in that order" if len(pays) > 1 and section.added(pays) else ""
        yield f"{section.title} pays {pays_words(pays, game) if pays else 'nothing'}{order}"
    yield from (*line_clauses(game), *deal_clauses(game), *round_clauses(game))


def deal_clauses(game: Game) -> Iterator[str]:
    """The order of hands, if it is not the usual one, and the shoe."""
    if ranks_three_cards(game) and any(key in OF_THE_RANKING for key in game.rules.unusual):
        yield ranking_words(game.rules)
    yield from shoe_clauses(game.rules)


def amount_words(game: Game) -> Iterator[str]:
    """The money that the figures of one bet depend on."""
    if game.stakes:
        yield f"a stake of {money(sum(game.stakes.values()))}"
    yield from meter_words(game)


def meter_words(game: Game) -> Iterator[str]:
    growth = growth_words(game)
    if game.settings.jackpot is not None:
        yield f"a meter of {money(game.settings.jackpot)}" + (f" (it {growth})" if growth else "")
    elif growth:
        yield f"the average meter (it {growth})"
    if game.settings.players > 1:
        yield counted(game.settings.players, "player")


def pays_in_brief(section: Section, pays: Paytable) -> str | None:
    """A table as the trade writes it, 40-30-6-4-1, if its lines follow one another."""
    lines = list(section.in_order(pays))
    if not section.is_a_run(lines):
        return None
    run = run_of([pays[line] for line in lines])
    is_as_usual = lines[-len(section.usual) :] == list(section.usual)  # better hands go in front
    return run if is_as_usual else f"{run} from {lower_label(lines[0])} down"


def run_of(pays: Sequence[Pay | None]) -> str:
    """
    >>> run_of([Pay(40), None, Pay(6)]), run_of([Pay(1, "jackpot"), Pay(499, for_one=True)])
    ('40-none-6', 'jackpot/500 for 1')
    """
    odds = [pay for pay in pays if pay and pay.kind == "odds"]
    for_one = bool(odds) and all(pay.for_one for pay in odds)

    def brief(pay: Pay | None) -> str:
        if pay is None:
            return "none"
        if pay.kind != "odds" or pay.amount < 0:
            return str(pay)
        return plain(pay.amount + 1) if for_one else pay.brief

    has_prizes = any(pay and pay.kind != "odds" for pay in pays)
    return ("/" if has_prizes else "-").join(map(brief, pays)) + (" for 1" if for_one else "")


# The settings that an answer leaves out, so that none is taken to be part of it.
#
# Rules of the deal and of the showdown are always applied. These are the others: the table, a fixed
# way to play, and forfeits.

Reach = Literal["bet", "seat", "table"]  # each bet alone, one player's round, or all the seats
MAY_BE_LEFT_OUT = (*(path for path in KEYS if not path.startswith("rules.")), FORFEITS)


def unused(
    games: Iterable[Game], *, reach: Reach, bets: list[Bet] | None = None, but: Collection[str] = ()
) -> list[str]:
    """A note, if there is any such setting.

    `bets` are those whose own figures the answer gives: all, unless they are listed. `but` lists
    further keys that this command never applies.
    """
    given, used, would_count = set[str](), set[str](), set[str]()
    for game in games:
        given |= _keys(game)
        used |= _within(game, reach, game.bets if bets is None else bets)
        would_count |= _within(game.with_unit_stakes(), reach, [])
    if not (
        idle := [key for key in MAY_BE_LEFT_OUT if key in given and (key not in used or key in but)]
    ):
        return []
    note = f"This answer does not take in {listing(idle)}."
    if staked := [key for key in idle if key in would_count and key not in but]:
        those = "" if staked == idle else f" take in {listing(staked, 'and')}"
        note += f" With stakes it would{those}."
    return [note]


def _within(game: Game, reach: Reach, bets: list[Bet]) -> set[str]:
    keys = _keys(cut_down(game, bets)) - {FORFEITS}
    if game.stakes and reach != "bet":
        keys |= _keys(cut_down(game, game.staked, in_round=True))
    return keys | {"table.players"} if game.stakes and reach == "table" else keys


def _keys(game: Game) -> set[str]:
    return {key for key, _ in settings_of(game)}

"""What a source said beside its pays, as it bears on the game now in force."""

from collections import Counter
from collections.abc import Iterable, Iterator
from functools import partial
from typing import Literal, NamedTuple

from analyzer.counting.decisions import decide
from analyzer.counting.meter import metered
from analyzer.counting.strategy import Strategy
from analyzer.english import counted, listing
from analyzer.errors import Alert, in_advice
from analyzer.game.keys import FORFEITS, HOUSE_RULES, KEYS, OF_THE_DECK, OF_WHAT_IS_SEEN
from analyzer.game.model import (
    DOUBTFUL_READING,
    UNREAD_RULE,
    UNREAD_TEXT,
    Game,
    OpenItem,
    Quote,
    StatedRule,
)
from analyzer.game.paytable import ANTE_PLAY, BETS, PAIR_PLUS
from analyzer.game.rule_words import ranks_three_cards, rule_clause
from analyzer.gamefiles.settings import with_keys, with_setting
from analyzer.output.document import Data, Paragraph

ADVICE, BEST_PLAY = "which hands to play", "best play"  # as paste/grammar.toml calls these three
WILD_JOKERS = "wild jokers"
QUOTED = 3  # sentences of unread text in a note


def with_its_rules(game: Game) -> Game:
    """The game with the rules of its source applied, but for any that it states in two ways."""
    return with_keys(game, [rule.setting for rule in _to_apply(game) if rule.setting])


def _to_apply(game: Game) -> list[StatedRule]:
    rules = [rule for rule in game.stated.rules if rule.what not in (ADVICE, BEST_PLAY)]
    times = Counter(rule.setting[0] for rule in rules if rule.setting)
    return [rule for rule in rules if rule.setting and times[rule.setting[0]] == 1]


def is_in_force(game: Game, rule: StatedRule) -> bool:
    if rule.setting and rule.setting[0] == FORFEITS:  # the source speaks only of Pair Plus
        return PAIR_PLUS not in game.bets or PAIR_PLUS.name in game.rules.fold_forfeits
    return bool(rule.setting and with_setting(game, *rule.setting) == game)


def under_stated_rules(game: Game) -> Game | None:
    """The game without the settings that override its source, if that is another game."""
    rules = (rule for rule in _to_apply(game) if not is_in_force(game, rule))
    applied = with_keys(game, [rule.setting for rule in rules if rule.setting])
    return None if applied == game or applied.gaps() else applied


def has_a_rule_left_out(game: Game) -> bool:
    """Whether the source has a rule that bears on its figures, and that could not be applied."""
    rest = set(game.stated.rules).difference(_to_apply(game))
    return any(_if_open(game, rule) for rule in rest if not rule.what.startswith("a cap"))


def unread_text(game: Game) -> list[Quote]:
    """All of it, whether or not a person has accepted it."""
    return [*game.stated.unread, *(one.quote for one in game.open if one.code == UNREAD_TEXT)]


def source_of(game: Game) -> tuple[object, ...]:
    """Equal for the alternatives of one source. Two sources may have one name."""
    return game.placed(""), game.stated.unread, game.open


def left_open(game: Game) -> list[OpenItem]:
    """All that keeps the source from being confirmed, but for its figures."""
    found = [OpenItem(DOUBTFUL_READING, *doubt) for doubt in game.stated.doubts]
    found += filter(None, (_if_open(game, rule) for rule in game.stated.rules))
    found += [one for one in game.open if one.code != UNREAD_TEXT]
    unread = [] if game.rules_accepted else unread_text(game)
    return [*dict.fromkeys(found), *(OpenItem(UNREAD_TEXT, quote) for quote in unread)]


def _if_open(game: Game, rule: StatedRule) -> OpenItem | None:
    item = partial(OpenItem, UNREAD_RULE, rule.quote)
    if rule.what == WILD_JOKERS:
        fix = in_advice("--set rules.jokers=1", "settings", {"rules.jokers": "1"})
        reason = (
            f"it does not say how many jokers there are, so none is counted. For one, use {fix}."
        )
        return None if game.rules.jokers else item(reason)
    if rule.setting is None:
        fix = in_advice("Save the game, and settle its [[open]] entry there", "settle")
        why = f"no setting can state this rule on {rule.what}, or it can be read in two ways"
        return item(f"{why}. It is not applied. {fix}.")
    key, value = rule.setting
    is_advice = rule.what in (ADVICE, BEST_PLAY)  # which is no rule of the house, so is not applied
    if (rule.what != BEST_PLAY and is_in_force(game, rule)) or (
        is_advice and ANTE_PLAY not in game.bets
    ):
        return None
    if not is_advice:
        rivals = (r for r in game.stated.rules if r != rule and r.setting and r.setting[0] == key)
        if rival := next(rivals, None):
            place = rival.quote.place
            return item(f"{place} states another rule on {rule.what}. Correct one of the two.")
    elif not game.gaps():
        free = metered(game.having(threshold=None))
        best = Strategy(free, decide(free.alone(ANTE_PLAY)))
        if best.threshold == with_setting(game, key, value).settings.threshold:
            return None
        if rule.what == BEST_PLAY:  # following it would not make it the best
            truth = (
                f"it is best to {best.chart}" if best.chart else "best play depends on what is seen"
            )
            return item(f"under the rules in force, {truth}. Correct it, or the rules.")
    fix = in_advice(f"--set {key}={value}", "settings", {key: value})
    kind = "advice" if is_advice else "rule"
    reason = f"the figures do not follow this {kind} on {rule.what}. To apply it, use {fix}."
    return item(reason, rule.setting)


def noted(game: Game) -> Game:
    """The game, with a note on all in its source that needs attention."""
    if game.remarks is None and not game.open:
        return game
    return game._replace(notes=(*notes_on_what_is_open(game), *other_notes(game)))


def other_notes(game: Game) -> Iterator[str]:
    """On each rule of the source that is not the usual one, and on what was passed over."""
    for rule in _to_apply(game):
        if is_in_force(game, rule) and not is_in_force(Game(paytables=game.paytables), rule):
            assert rule.setting
            setting = in_advice("=".join(rule.setting), "settings", dict([rule.setting]))
            yield game.placed(f"{rule.quote}: applied, as {setting}.")
    yield from map(game.placed, game.stated.notes)


def notes_on_what_is_open(game: Game) -> Iterator[str]:
    found = left_open(game)
    yield from (game.placed(one) for one in found if one.code != UNREAD_TEXT)
    unread = [str(one) for one in found if one.code == UNREAD_TEXT]
    if unread:
        more = f"; and {len(unread) - QUOTED:,} more" if unread[QUOTED:] else ""
        yield game.placed(f"not understood: {'; '.join(unread[:QUOTED])}{more}")
    rules = sum(one.code == UNREAD_RULE for one in found)
    lacks = [f"{counted(len(unread), 'unread passage')}"] * bool(unread)
    lacks += [f"{counted(rules, 'rule')} that the figures do not follow"] * bool(rules)
    if lacks:
        source = game.stated.source or f"The source of {game.name}"
        yield Alert(f"{source} has {listing(lacks, 'and')}, so it may describe another game.")


def accepted(game: Game) -> Game:
    """There is nothing to accept in a game with no unread text, so that stays as it is."""
    return game._replace(rules_accepted=bool(unread_text(game)))


# Where each rule of a game came from.

CAP = "table.max_payout"


class RuleBasis(NamedTuple):
    key: str
    basis: Literal["stated", "given", "assumed"]
    line: int | None = None  # of the source, if that states it


def bases(game: Game) -> list[RuleBasis]:
    """One for each rule that bears on a bet of the game. A game file gives all of its rules."""
    rules = (rule for rule in reversed(game.stated.rules) if is_in_force(game, rule))
    stated = {rule.setting[0]: rule.quote.line for rule in rules if rule.setting}
    given = {*game.stated.given, *(f"rules.{key}" for key in game.rules.unusual)}
    given |= set() if game.settings.max_payout is None else {CAP}
    return [
        RuleBasis(key, "stated", stated[key])
        if key in stated
        else RuleBasis(key, "given" if key in given or game.remarks is None else "assumed")
        for key in _keys(game)
    ]


def _keys(game: Game) -> Iterator[str]:
    has_ante, own = ANTE_PLAY in game.bets, {section.key for section in game.wager_sections}
    is_by_rules = has_ante and not own >= {"ante", "play"}
    # The order of hands matters only where one hand is compared with another.
    compares = has_ante or BETS["bad_beat"] in game.bets or bool(game.parts_in_use())
    bears = {
        "decks": True,
        **{key: key in game.rules.unusual for key in OF_THE_DECK[1:]},
        "qualifier": is_by_rules or game.asks_who_qualifies,
        **{name: has_ante and not rule.wagers <= own for name, rule in HOUSE_RULES.items()},
        "ante_bonus_on": has_ante and bool(game.pays(ANTE_PLAY)),
        "ace_low": ranks_three_cards(game),
        "ranking": compares,
        **{key: compares and key in game.rules.unusual for key in ("order", "low_wins")},
        "sees": has_ante,
        **{
            key: has_ante and key in game.rules.unusual
            for key in (*OF_WHAT_IS_SEEN[1:], "fold_loses")
        },
        "fold_forfeits": has_ante and len(game.bets) > 1,
    }
    yield from (f"rules.{key}" for key, does in bears.items() if does)
    if any(bet.capped for bet in game.bets):
        yield CAP


# What several answers say of a game's source: where its rules came from, and what is unread.

_LEADS = {"assumed": "Assumed", "stated": "Stated by the source", "given": "Set by you"}


def basis_paragraphs(games: list[Game]) -> Iterator[Paragraph]:
    """One for each basis, for games that share a source. A game file gives all, and needs none."""
    found = [(game, one) for game in games if game.remarks is not None for one in bases(game)]
    for basis, lead in _LEADS.items():
        clauses = dict.fromkeys(_clause(game, one) for game, one in found if one.basis == basis)
        if clauses:
            yield Paragraph(f"{lead}: {'; '.join(clauses)}.")


def _clause(game: Game, one: RuleBasis) -> str:
    stated = (r.quote.place for r in game.stated.rules if r.quote.line == one.line)
    return rule_clause(game, one.key) + "".join(f" ({place})" for place in [*stated][:1])


def rules_data(game: Game) -> list[Data]:
    return [
        {"key": key, "value": KEYS[key].text(game.value_of(key)), "basis": basis, "line": line}
        for key, basis, line in bases(game)
    ]


def unread_data(game: Game) -> list[Data]:
    return [{"line": quote.line, "text": quote.text} for quote in unread_text(game)]


def notes_of(games: Iterable[Game]) -> list[str]:
    return list(dict.fromkeys(note for game in games for note in game.notes))

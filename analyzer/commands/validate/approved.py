"""The user's own lists of tables: those that are approved, and the least that may be paid."""

from collections.abc import Iterator
from fractions import Fraction

from analyzer.analysis.bets import BetAnalysis
from analyzer.analysis.claims import Check, Finding, differing_lines
from analyzer.commands.validate.limits import cap_needs_a_stake, edge_as_dealt
from analyzer.counting.enumerator import meeting_lines
from analyzer.english import listing
from analyzer.errors import field
from analyzer.game.conditions import QUALIFIER, Relation, relations, rewritten
from analyzer.game.keys import FORFEITS, HOUSE_RULES, KEYS, OF_THE_RANKING
from analyzer.game.model import Game, pays_meant, raises_meant, tables_meant
from analyzer.game.paytable import ANTE_PLAY, ENVY, Bet
from analyzer.game.rule_words import rule_clause
from analyzer.game.settlement import Wager, ladders_of, wagers_of
from analyzer.game.words import lower_label, pay_verb
from analyzer.gamefiles.remarks import CAP, bases, is_in_force


def _list_check(one: BetAnalysis, name: str, stated: str, holds: bool) -> Check:
    shown = one.bet.section.shorthand(one.pays)
    what, title = f"{one.bet.name}.{name}", f"{name} pays"
    return Check(what, title, stated, one.house_edge, holds, shown, "", one.bet.name)


def _with_values(keys: list[str], game: Game, other: Game) -> str:
    """The keys in which two games differ, each with its two values."""

    def said(key: str) -> str:
        if key not in KEYS:
            return field(key)
        here, there = (KEYS[key].text(one.value_of(key)) for one in (game, other))
        return f"{field(key)} ({here} here, {there} there)"

    return listing([*map(said, keys)], "and")


def approval(one: BetAnalysis, approved: list[Game]) -> Iterator[Check | Finding]:
    section = one.bet.section
    offering = [game for game in approved if one.bet in game.bets]
    same = [
        game
        for game in offering
        if pays_meant(game, one.bet) == pays_meant(one.game, one.bet)
        and not _envy_differs(one, game)
    ]
    has_terms = one.pays or one.game.raises or len(pays_meant(one.game, one.bet)) > 1
    if not approved or not (has_terms or offering):
        return
    nearest = min(same or offering, key=lambda game: len(_differences(one, game)), default=None)
    yield _list_check(one, "approved", nearest.name if nearest else "none listed", bool(same))
    if same:
        yield from _same_rules(one, same)
        return
    advice = f"The list has no {section.title} table. Add one, or take the bet out."
    if nearest:
        change = listing(_differences(one, nearest) or ["the order of its lines"], "and")
        advice = f"The nearest is {section.shorthand(nearest.pays(one.bet))}: change {change}."
    table = f"{section.title} {section.shorthand(one.pays)}"
    table += ", with its wagers," if one.bet == ANTE_PLAY and one.game.wager_sections else ""
    yield Finding("not_approved", f"{table} is not among the approved tables. {advice}")


def _differences(one: BetAnalysis, other: Game) -> list[str]:
    """The pays, the conditions and the wagers in which two games differ on a bet."""
    game, section, theirs = one.game, one.bet.section, other.pays(one.bet)
    found = [
        f"{lower_label(line, game.titles)} to {pay.brief if pay else 'nothing'}"
        for line in differing_lines(section, (theirs, one.pays))
        for pay in [section.pay(theirs, line)]
    ]
    found += [
        field(f"lines.{line}")
        for line in section.added(one.pays)
        if line in theirs and game.meant(line) != other.meant(line)
    ]
    tables = {name for name, _ in pays_meant(game, one.bet) ^ pays_meant(other, one.bet)}
    tables |= {ENVY.name} if _envy_differs(one, other) else set()
    return found + [field(f"[{name}]") for name in sorted(tables - {section.name})]


def _envy_differs(one: BetAnalysis, other: Game) -> bool:
    """Tables are often listed without their envy pays, and then say nothing of them."""
    ours = [section for section in one.game.sections_of(one.bet) if section == ENVY]
    is_listed = ENVY in other.sections_of(one.bet)
    return is_listed and tables_meant(one.game, ours) != tables_meant(other, [ENVY])


def _reordered(game: Game, other: Game, bet: Bet) -> list[str]:
    """Another order of hands gives some showdowns another winner, even if the totals stay."""
    tests = (test for ladder in ladders_of(game, [bet]) for test in relations(ladder.anything))
    has_showdown = any([fact.name for fact in test.facts] == ["hand", "hand"] for test in tests)
    keys = (key for key in OF_THE_RANKING if getattr(game.rules, key) != getattr(other.rules, key))
    return [f"rules.{key}" for key in keys if has_showdown]


def _same_rules(one: BetAnalysis, approved: list[Game]) -> Iterator[Finding]:
    """Where one of them has rules, another with none does not vouch for any."""
    games = [game for game in approved if _its_own_rules(game)] or approved
    differences = [(list(_differing_rules(one, game)), game) for game in games]
    if differences and all(keys for keys, _ in differences):
        keys, game = min(differences, key=lambda difference: len(difference[0]))
        yield Finding(
            "rules_differ",
            f"{one.bet.title} has the pays of the approved {game.name}, but differs from it in "
            f"{_with_values(keys, one.game, game)}. Change that, or approve a game with these "
            "rules.",
        )


def _its_own_rules(game: Game) -> set[str]:
    """A game file has them all, a paste those that it states, and a shorthand none."""
    stated = {
        rule.setting[0] for rule in game.stated.rules if rule.setting and is_in_force(game, rule)
    }
    listed = {one.key for one in bases(game) if one.basis != "assumed"}
    return listed | {key for key in stated if key.startswith("rules.")}


def _differing_rules(one: BetAnalysis, other: Game, *, assumed: bool = False) -> Iterator[str]:
    """Those that bear on the bet. With `assumed`, those that `other` leaves unsaid count too."""
    game, bet, own = one.game, one.bet, _its_own_rules(other)
    if bet == ANTE_PLAY and raises_meant(game) != raises_meant(other):
        yield "[raises]"
    if game.needs_stake(bet) and other.stakes.get(bet.stake) not in (None, one.stake):
        yield f"stakes.{bet.stake}"  # a prize is worth less on a larger stake
    # A card for a side bet may state rules of the Ante too, and must not misstate them.
    is_beside_an_ante = ANTE_PLAY in other.bets and ANTE_PLAY not in game.bets
    stated = {rule.setting[0] for rule in game.stated.rules if rule.setting and is_beside_an_ante}
    for key, theirs in other.rules._asdict().items():
        is_its_own = assumed or other.remarks is None or f"rules.{key}" in own
        if is_its_own and theirs != getattr(game.rules, key):
            changed = game.having(**{key: theirs})
            if (
                any(changed.gaps_in_the_shoe())
                or (f"rules.{key}" in stated and f"rules.{key}" != FORFEITS)
                or f"rules.{key}" in _reordered(game, other, bet)
                or BetAnalysis(changed, bet).outcomes != one.outcomes
            ):
                yield f"rules.{key}"
    forfeits = {bet.name in each.rules.fold_forfeits for each in (game, other)}
    if len(forfeits) > 1 and (other.remarks is None or bet.name in other.rules.fold_forfeits):
        yield "rules.fold_forfeits"
    if bet.capped and game.settings.max_payout != other.settings.max_payout and CAP in own:
        yield CAP
    if any(pay.kind == "jackpot" for pay in one.pays.values()) and other.settings.seed is not None:
        keys = ("table.seed", "table.contribution")
        yield from (key for key in keys if game.value_of(key) != other.value_of(key))


def above_minimum(one: BetAnalysis, minimum: list[Game]) -> Iterator[Check | Finding]:
    for floor in (other for other in minimum if one.bet in other.bets):
        ours, theirs = _tables(one.game, one.bet), _tables(floor, one.bet)
        if floor.rules.qualifier != one.game.rules.qualifier:
            theirs = {name: _qualified_by(floor, wager) for name, wager in theirs.items()}
        short = [
            finding
            for name, least in theirs.items()
            for finding in _below(one.game, ours.get(name), least)
        ]
        short += [
            Finding(
                "below_minimum",
                f"This game must also stake a {wager.section.title}, which the minimum does not "
                "ask for. Take it out, or give a minimum that has one.",
            )
            for name, wager in ours.items()
            if name not in (*theirs, ENVY.name)
        ]
        costly = dict.fromkeys((*_reordered(one.game, floor, one.bet), *_costly_rules(one, floor)))
        short += [
            Finding(
                "below_minimum",
                f"{one.bet.title}: some deals are paid less than in the minimum, because "
                f"{rule_clause(one.game, key)}. Change {field(key)}, or give a minimum with that "
                "rule.",
            )
            for key in costly
        ]
        stated = one.bet.section.shorthand(floor.pays(one.bet))
        yield _list_check(one, "minimum", stated, not short)
        yield from short
        if one.game.settings.max_payout != floor.settings.max_payout:
            yield from cap_needs_a_stake(one, "the minimum")
        # The rules on what the Ante and the Play are paid were compared above, as pays.
        paying = [name for name, rule in HOUSE_RULES.items() if rule.wagers]
        compared = {*costly, *(f"rules.{name}" for name in ("qualifier", *paying))}
        differing = _differing_rules(one, floor, assumed=True)
        if keys := [key for key in differing if key not in compared]:
            yield Finding(
                "rules_differ",
                f"{one.bet.title} differs from the minimum in "
                f"{_with_values(keys, one.game, floor)}, so the same pays need not be worth as "
                "much. Change that, or give a minimum with these rules.",
            )


def _tables(game: Game, bet: Bet) -> dict[str, Wager]:
    """Envy pays have no stake, but are compared as those of a wager are."""
    wagers = wagers_of(game, [bet])
    if ENVY in game.sections_of(bet):
        pays = game.paytables[ENVY.name]
        wagers.append(Wager(ENVY.name, bet, ENVY, game.ladder(ENVY), pays, None))
    return {wager.name: wager for wager in wagers}


def _qualified_by(game: Game, wager: Wager) -> Wager:
    """The wager with that game's qualifier written out, so that it can be dealt in another."""

    def written_out(test: Relation) -> Relation:
        return test._replace(other=game.rules.qualifier) if test.other == QUALIFIER else test

    return wager._replace(ladder=rewritten(wager.ladder, written_out))


def _costly_rules(one: BetAnalysis, floor: Game) -> Iterator[str]:
    """The rules that change no pay, and yet would take something from the minimum's own table."""
    game, bet = one.game, one.bet
    tables = {section.name: floor.paytables[section.name] for section in floor.sections_of(bet)}
    least = game._replace(
        paytables={**game.paytables, **tables}, lines={**game.lines, **floor.lines}
    )
    least = game if least.gaps() else least  # its prizes may need a stake or a meter

    def edge(priced: Game) -> Fraction:
        return edge_as_dealt(BetAnalysis(priced.having(threshold=None), bet)).value

    names = [
        "fold_forfeits",
        "fold_loses",
        *(name for name, rule in HOUSE_RULES.items() if not rule.wagers),
    ]
    others = {CAP: least.having(max_payout=floor.settings.max_payout)} | {
        f"rules.{name}": least.having(**{name: theirs})
        for name, theirs in floor.rules._asdict().items()
        if name in names
    }
    return (key for key, other in others.items() if other != least and edge(other) < edge(least))


def _below(game: Game, wager: Wager | None, floor: Wager) -> Iterator[Finding]:
    title = floor.section.title
    if wager is None:
        yield Finding("below_minimum", f"The minimum pays on {title}, and this game does not.")
        return
    sides, short = (wager, floor), {}
    order = floor.section.lines_with(wager.pays, floor.pays)
    for lines in meeting_lines(game.rules.dealing, wager.ladder, floor.ladder):
        paid = [w.section.paid_line(w.pays, line) for w, line in zip(sides, lines, strict=True)]
        pay, least = (w.pays.get(line or "") for w, line in zip(sides, paid, strict=True))
        if game.odds(wager.section, pay) >= game.odds(wager.section, least):
            continue
        if wager.ladder == floor.ladder:
            # Of the two lines that pay such a deal, the more special one says which deal it is.
            name = lower_label(min(filter(None, paid), key=order.index), game.titles)
            does = pay_verb(pay) if pay else "pays nothing"
            said = f"{name} {does}, below the minimum. Pay at least {least}"
        else:
            here, there = (f" as {lower_label(line, game.titles)}" if line else "" for line in paid)
            said = (
                f"some deals get {pay or 'nothing'}{here}, where the minimum gives "
                f"{least or 'nothing'}{there}. Check the pays, the qualifier and the lines"
            )
        short[said] = Finding("below_minimum", f"{title}: {said}.")
    yield from short.values()

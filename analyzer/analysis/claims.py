"""The figures that a game's source states. Each holds, is wrong, or cannot be placed."""

from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from functools import cache, cached_property
from itertools import chain
from typing import Literal, NamedTuple

from analyzer.analysis.bets import BetAnalysis
from analyzer.analysis.figures import Figure, Figures, as_claimed, chances, holds, number
from analyzer.analysis.shortcuts import SHORTCUTS
from analyzer.counting.lines import hands_dealt, line_counts, times_dealt
from analyzer.counting.meter import metered
from analyzer.english import listing
from analyzer.errors import at, field
from analyzer.exact import Claim, rounded
from analyzer.game.cards import parse_floor
from analyzer.game.model import (
    AND_UP,
    TOTAL,
    UNCHECKED_FIGURE,
    WHOLE,
    WRONG_CLAIM,
    Game,
    OpenItem,
    StatedFigure,
)
from analyzer.game.paytable import (
    ANTE_PLAY,
    BETS,
    ENVY,
    NO_TITLES,
    PAIR_PLUS,
    SIX_CARD_BONUS,
    Pay,
    Paytable,
    Section,
    Titles,
)
from analyzer.game.words import lower_label
from analyzer.gamefiles.catalog import catalog_game, known_tables
from analyzer.gamefiles.names import (
    BET_MEASURES,
    BONUS_MEASURES,
    OF_THE_METER,
    ROUND,
    ROUND_MEASURES,
    FigureName,
    countable_lines,
    exact_figure,
    figure_named,
)
from analyzer.gamefiles.remarks import has_a_rule_left_out, under_stated_rules

# What validating yields: the checks that were made, and the findings.

Severity = Literal["error", "warning"]
# The verdict lists each finding that stands in its way by these words.
ERRORS = {
    "wrong_claim": "a stated figure is wrong",
    "player_advantage": "a bet favours the player",
    "edge_too_low": "a house edge is below your limit",
    "edge_too_high": "a house edge is above your limit",
    "not_approved": "a table is not approved",
    "below_minimum": "a pay is below the minimum",
}
LEFT_OPEN = {
    "unread_text": "some text was not understood",
    "unread_rule": "a stated rule is not applied",
    "doubtful_reading": "the reading of a table is in doubt",
    "unchecked_figure": "a figure could not be checked",
    "rules_differ": "a rule differs from those that you listed",
    "no_minimum": "the minimum covers none of the bets",
}
OTHER_WARNINGS = (
    "unreachable_line",
    "inverted_pays",
    "missing_line",
    "for_one",
    "cap_lowers_return",
)
SEVERITY: dict[str, Severity] = dict.fromkeys(ERRORS, "error")
SEVERITY |= dict.fromkeys((*LEFT_OPEN, *OTHER_WARNINGS), "warning")
MOST_QUOTED = 100  # in the message of one finding


class Finding(NamedTuple):
    code: str
    summary: str
    diagnoses: tuple[str, ...] = ()  # for a wrong claim, the codes of the slips that would give it
    game: str = ""
    quoted: tuple[OpenItem, ...] = ()  # the places of a source, where one finding stands for many
    saved: OpenItem | None = None  # a wrong figure for which [claims] has no key

    @property
    def severity(self) -> Severity:
        return SEVERITY[self.code]

    @property
    def message(self) -> str:
        more = (
            [f"And {len(self.quoted) - MOST_QUOTED:,} more."] if self.quoted[MOST_QUOTED:] else []
        )
        return " ".join([self.summary, *map(str, self.quoted[:MOST_QUOTED]), *more])


class Check(NamedTuple):
    """A claim, a limit or a list that was tried."""

    what: str  # the name of a figure, such as "pair_plus.house_edge"
    title: str  # the same in words, without its bet
    stated: str
    exact: Fraction  # for a list, the bet's house edge
    holds: bool
    shown: str  # the true value, rounded
    margin: str  # how far the stated value or the limit is from it
    bet: str
    game: int = 0  # its place among those validated, whose names need not differ


# Every figure of a game that a source might state.

EVENTS = ("fold", "play", "win", "loss", "push", "qualified", "unqualified")


def every_figure(analysis: Figures) -> Iterator[Figure]:
    """Where sources differ in what they mean by a name, it comes once for each meaning."""
    for one in analysis.bets.values():
        yield from _of_bet(one)
    yield from _of_round(analysis)


def headline(one: BetAnalysis, subject: str | None = None) -> list[Figure]:
    """The figures that people quote of a bet."""
    measures = ("house_edge", "rtp", "element_of_risk", "rtp_on_turnover")
    return [Figure(FigureName(one.bet.name, m, subject), getattr(one, m)) for m in measures]


def of_a_shortcut(game: Game, floor: str) -> list[Figure]:
    return headline(BetAnalysis(game.having(threshold=parse_floor(floor)), ANTE_PLAY), floor)


@cache
def published() -> list[tuple[str, Figure]]:
    """The main figures of the catalog's tables under the usual rules, each with its name."""
    usual = BetAnalysis(catalog_game("standard"), ANTE_PLAY)
    found = [("the standard Ante", figure) for figure in headline(usual)]
    for bet in (ANTE_PLAY, PAIR_PLUS, SIX_CARD_BONUS):
        for entry, pays in known_tables(bet.section):
            if not (game := Game(paytables={bet.section.name: pays})).gaps():
                found += [(entry, figure) for figure in headline(BetAnalysis(game, bet))]
    return [(f"the {one.name.definition.title} of {name}", one) for name, one in found]


def _chances(owner: str, subject: str, times: int | Fraction, total: int) -> Iterator[Figure]:
    for measure, value in chances(times, total).items():
        yield Figure(FigureName(owner, measure, subject), value)


def _of_bet(one: BetAnalysis) -> Iterator[Figure]:
    game, bet = one.game, one.bet

    def named(measure: str, subject: str | None, value: Fraction) -> Figure:
        return Figure(FigureName(bet.name, measure, subject), value)

    for measure in (*BET_MEASURES, *(BONUS_MEASURES if one.ante_bonus else ()), "envy"):
        if (value := exact_figure(one, measure)) is not None:
            yield named(measure, None, value)
    yield named("mean", None, -one.house_edge)
    for mean in dict.fromkeys((-one.house_edge, one.distribution.mean)):  # with envy, and without
        yield named("contribution", TOTAL, mean)
        yield named("payback", TOTAL, 1 + mean)
    if one.envy:
        yield named("contribution", ENVY.name, one.envy)
    yield from _chances(bet.name, TOTAL, one.total_combinations, one.total_combinations)

    total, paid, won = line_counts(game, bet.section).total(), 0, Fraction(0)
    for line in countable_lines(bet.section, one.pays):
        n = times_dealt(game, bet.section, line)
        odds = game.odds(bet.section, bet.section.pay(one.pays, line))
        yield from _chances(bet.name, line, n, total)
        yield named("contribution", line, odds * Fraction(n, total))
        yield named("payback", line, (odds + 1) * Fraction(n, total))
        if line in one.pays:
            paid, won = paid + n, won + odds * Fraction(n, total)
    # A table may leave out its losing row, or count a category with its special lines.
    yield from _chances(bet.name, TOTAL, paid, total)
    yield from _chances(bet.name, TOTAL, total, total)
    yield named("contribution", TOTAL, won)
    categories = hands_dealt(game.rules, six=bet.pooled)
    dealt, as_good = sum(category.combinations for category in categories), 0
    for name, n, _ in categories:
        yield from _chances(bet.name, name, n, dealt)
        yield from _chances(bet.name, name + AND_UP, as_good := as_good + n, dealt)

    for outcome in one.outcomes:
        for name in dict.fromkeys((outcome.name.lower(), outcome.title.lower())):
            yield from _chances(bet.name, name, outcome.combinations, one.total_combinations)
            yield named("contribution", name, outcome.contribution)
            yield named("net", name, outcome.net)
    for event, chance in _events(one).items():
        yield from _chances(
            bet.name, event, chance * one.total_combinations, one.total_combinations
        )


def _events(one: BetAnalysis) -> dict[str, Fraction]:
    events = {"win": one.hit_rate, "push": one.push_rate, "loss": one.loss_rate}
    if (fold := one.fold_rate) is not None and (qualified := one.qualify_rate) is not None:
        events |= {"play": 1 - fold, "fold": fold}
        events |= {"qualified": qualified, "unqualified": 1 - qualified}
    return {event: chance for event, chance in events.items() if chance}


def _of_round(analysis: Figures) -> Iterator[Figure]:
    if whole := analysis.round:
        yield from (number(analysis, FigureName(ROUND, measure)) for measure in ROUND_MEASURES)
        for net, n in whole.distribution.weights.items():
            yield from _chances(ROUND, f"net {net}", n, whole.distribution.total)


def differing_lines(section: Section, tables: Iterable[Paytable]) -> list[str]:
    """The lines, listed in any of the tables, on which they do not all pay the same."""
    tables = list(tables)
    return [
        line
        for line in section.lines_with(*tables)
        if len({(pay := section.pay(table, line)) and pay.worth for table in tables}) > 1
        and any(line in table for table in tables)
    ]


# What may lie behind a stated figure that is not true.

LAST_PLACE = "last_place"
STATED_RULE = "stated_rule"  # the diagnosis of a claim that only the game in force makes wrong


def as_to_one(pays: Paytable) -> Paytable:
    """The table with each "for 1" read as "to 1"."""
    return {line: Pay(pay.amount + 1) if pay.for_one else pay for line, pay in pays.items()}


def diagnoses(
    analysis: Figures, claim: Claim, actual: Figure, by_its_rules: list[Figure]
) -> Iterator[tuple[str, str]]:
    """A code and a sentence for each known slip that would give this claim.

    `by_its_rules` has the figures that the source's own rules would give, if they are not in force.
    """
    game, name = analysis.game, actual.name
    if (
        claim.places is not None
        and abs(actual.at(claim.places) - claim.value) * 10**claim.places == 1
    ):
        places, finer = claim.places, actual.at(claim.places + 1)
        is_a_slip = abs(claim.value) < abs(finer) or Fraction(rounded(finer, places)) == claim.value
        why = ": rounded twice, or cut short" if is_a_slip else ""
        yield LAST_PLACE, f"It is one off in the last place{why}."
    if any(one.name == name and holds(claim, one) for one in by_its_rules):
        yield STATED_RULE, "It holds under the rules that the source states."
        return
    if name.owner == ROUND or name.measure not in BET_MEASURES:
        return
    bet = analysis.bets[name.owner].bet

    def holds_for(pays: Paytable) -> bool:
        other = game.with_pays(bet.section.name, pays)
        if other.gaps() or (name.measure in OF_THE_METER and pays is not to_one):
            return False
        return holds(claim, number(Figures(other), name))

    if bet == ANTE_PLAY:
        edge, risk = analysis.bets[bet.name].house_edge, analysis.bets[bet.name].element_of_risk
        mixups = {
            "house_edge": (risk, "the element of risk, the loss per unit staked in all"),
            "rtp": (1 - risk, "1 minus the element of risk, the return on all money staked"),
            "element_of_risk": (edge, "the house edge, the loss per Ante"),
        }
        if name.measure in mixups and holds(claim, Figure(name, mixups[name.measure][0])):
            yield "element_of_risk", f"It is {mixups[name.measure][1]}."

    pays = game.pays(bet)
    to_one = as_to_one(pays)
    if to_one != pays and holds_for(to_one):
        yield "for_one", 'It holds if "for 1" is read as "to 1".'
        return
    near = [
        (differing_lines(bet.section, (pays, known)), entry, known)
        for entry, known in known_tables(bet.section)
    ]
    for lines, entry, known in sorted(near, key=lambda found: len(found[0])):
        if lines and holds_for(known):
            differences = [
                f"{lower_label(line, game.titles)} pays "
                f"{bet.section.pay(known, line) or 'nothing'} there "
                f"and {bet.section.pay(pays, line) or 'nothing'} here"
                for line in lines
            ]
            yield "other_table", f"It belongs to {entry}: {listing(differences, 'and')}."
            return


# Each stated figure, held against those that it may mean.

# Where a source leaves it open which figure it means, these may be taken for one another.
ALIKE = (("hit_rate", "probability"), ("contribution", "payback", "mean"))
LUCKY = 3  # with fewer decimals than this, a number would match some figure or other by luck

Judged = Check | Finding | OpenItem  # an open one is a figure of a source that did not hold


def check_stated(analyses: Sequence[Figures]) -> list[list[Judged]]:
    """The results for each game."""
    return _results([_Checker(analysis, analyses) for analysis in analyses])


def _results(checkers: list["_Checker"]) -> list[list[Judged]]:
    """A figure that names no table is tried on each game from its source."""
    results = [list(checker.claims()) for checker in checkers]
    loose: dict[tuple[str, StatedFigure], list[int]] = {}
    for nth, checker in enumerate(checkers):
        for stated in checker.loose:
            loose.setdefault((checker.game.stated.source, stated), []).append(nth)
    for (_, stated), games in loose.items():
        tried = () if stated.of_several else games
        matches = ((nth, match) for nth in tried if (match := checkers[nth].match(stated)))
        nth, match = next(matches, (games[0], None))
        results[nth].append(_found(stated, match) if match else checkers[nth].unplaced(stated))
    return results


class _Checker:
    def __init__(self, analysis: Figures, all_of_them: Sequence[Figures]) -> None:
        self.analysis, self.game, self._all = analysis, analysis.game, all_of_them
        # A source with no table may speak of the one bet that was given beside it.
        sole = min(analysis.bets) if len(analysis.bets) == 1 else None
        figures = [s._replace(bet=s.bet or sole) if s.sure else s for s in self.game.stated.figures]
        self.sure = [stated for stated in figures if stated.sure and stated.bet in analysis.bets]
        self.loose = [s for s in figures if not (s.sure and s.bet in analysis.bets)]
        self.doubted: list[StatedFigure] = []  # sure ones that do not hold, and yet may be right

    def claims(self) -> Iterator[Judged]:
        """The game's own claims, and then whatever else its source says surely."""
        quotes = {(stated.name, stated.claim): stated for stated in reversed(self.sure)}
        for name, claim in self.game.claims.items():
            with at(field(f"claims.{name}")):
                actual = number(self.analysis, figure_named(name, self.game))
            yield from self._judged(claim, actual, quotes.pop((name, claim), None))
        for stated in self._as_meant(list(quotes.values())[::-1]):
            if candidates := self._candidates(stated):
                yield from self._judged(stated.claim, self.match(stated) or candidates[0], stated)
            else:
                yield self.unplaced(stated)

    def match(self, stated: StatedFigure) -> Figure | None:
        if stated.bound:  # nearly any figure is under or over a number, so only its own will do
            own = self._named_by(stated)
            beyond = (one for one in own if (one.at(12) - stated.claim.value) * stated.bound >= 0)
            return next(beyond, None)
        return next((one for one in self._candidates(stated) if holds(stated.claim, one)), None)

    def unplaced(self, stated: StatedFigure, because: str = "") -> OpenItem:
        """With what it does match, if anything."""
        claim, own = stated.claim, self._named_by(stated)
        known = chain(self._of_its_source, published()) if _is_precise(claim) else ()
        matches = [(name, one.name) for name, one in known if holds(claim, one)]
        matches.sort(key=lambda m: (m[1].owner != stated.bet, m[1].measure != stated.measure))
        match = matches[0][0] if matches else None
        said = [f"{claim.text} is {match}." if match else f"{claim.text} matches no known figure."]
        if stated.of_several:
            said.append("Nothing says which table it is of.")
        elif own and not stated.bound:
            bet = self.analysis.bets.get(own[0].name.owner)
            of_it = f"For {bet.bet.title} here," if bet else "Here"
            said.append(f"{of_it} the {_title(own[0])} is {own[0].shown(4)}{because}.")
        elif stated.bet in BETS and not any(stated.bet in one.bets for one in self._siblings):
            said.append(f"No table of {BETS[stated.bet].title} was read.")
        return OpenItem(UNCHECKED_FIGURE, stated.quote, " ".join(said))

    def _judged(
        self, claim: Claim, actual: Figure, stated: StatedFigure | None
    ) -> Iterator[Judged]:
        if holds(claim, actual):
            yield _check(claim, actual, self.game.titles)
            return
        slips = dict(diagnoses(self.analysis, claim, actual, self._by_its_rules))
        if stated and (doubt := self._other_meaning(stated, slips)) is not None:
            self.doubted.append(stated)
            yield self.unplaced(stated, doubt)
            return
        wrong = f"{actual.name.in_advice} is stated as {claim.text}, but it is {actual.shown(4)}."
        fix = "Apply them." if STATED_RULE in slips else f"State {as_claimed(claim, actual)}."
        reason = " ".join([wrong, *slips.values(), fix])
        message = self.game.placed(f"{stated.quote.place}: {reason}") if stated else reason
        has_no_key = stated and self.game.claims.get(stated.name) != claim
        saved = OpenItem(WRONG_CLAIM, stated.quote, reason) if stated and has_no_key else None
        yield _check(claim, actual, self.game.titles)
        yield Finding(WRONG_CLAIM, message, tuple(slips), saved=saved)

    def _other_meaning(self, stated: StatedFigure, slips: dict[str, str]) -> str | None:
        """A figure that does not hold is called wrong only if it can be meant in no other way."""
        if stated.by_place and stated.subject == WHOLE:
            usual = headline(Figures(catalog_game("standard")).bets[ANTE_PLAY.name])
            for one in chain((one for _, one in self._of_its_source), usual):
                is_rival = one.name.owner != stated.bet and one.name.measure == stated.measure
                if is_rival and holds(stated.claim, one):
                    return ""
        # To match a known slip to two decimals of a percent is no accident.
        if slips.keys() - {LAST_PLACE} and (stated.claim.places or 0) > LUCKY:
            return None
        if has_a_rule_left_out(self.game):
            return ", but a rule of the source is not applied"
        if stated.hangs_on_unread and not self.game.rules_accepted:
            return ", unless the unread text changes the game"
        return None

    @cached_property
    def _siblings(self) -> list[Figures]:
        return [one for one in self._all if one.game.stated.source == self.game.stated.source]

    @cached_property
    def _of_its_source(self) -> list[tuple[str, Figure]]:
        """The main figures of all its tables, each with its name in words."""
        found = []
        for analysis in self._siblings:
            for one in analysis.bets.values():
                table = analysis.game.name if self._siblings[1:] else f"{one.bet.title} here"
                found += [(f"the {_title(figure)} of {table}", figure) for figure in headline(one)]
        return found

    @cached_property
    def _by_its_rules(self) -> list[Figure]:
        other = under_stated_rules(self.game)
        return list(every_figure(Figures(other))) if other else []

    @cached_property
    def _by_measure(self) -> dict[str, list[Figure]]:
        found: dict[str, list[Figure]] = {}
        named = {stated.subject for stated in self.loose}
        floors = [
            floor for floor in SHORTCUTS.values() if floor in named and not self.game.rules.low_wins
        ]
        played = (
            of_a_shortcut(self.game, floor) for floor in floors if ANTE_PLAY in self.game.bets
        )
        for one in chain(every_figure(self.analysis), *played):
            found.setdefault(one.name.measure, []).append(one)
        return found

    def _candidates(self, stated: StatedFigure) -> list[Figure]:
        """The figures that a statement may mean, the likeliest first."""
        measures = [stated.measure] if stated.measure else []
        if not stated.sure:
            measures += [m for alike in ALIKE if stated.measure in (None, *alike) for m in alike]
            measures += [] if stated.measure else ["house_edge", "rtp", "element_of_risk"]
        return [
            one
            for measure in dict.fromkeys(measures)
            for one in self._by_measure.get(measure, ())
            if stated.bet in (None, one.name.owner) and _is_about(one, stated)
        ]

    def _named_by(self, stated: StatedFigure) -> list[Figure]:
        """Only the figures with the very measure and subject that a statement gives."""
        return self._candidates(stated._replace(sure=True)) if stated.subject is not None else []

    def _as_meant(self, statements: list[StatedFigure]) -> list[StatedFigure]:
        """A column of returns is net, unless every row of it is right with the stake included."""
        gross = {
            s: s._replace(measure="payback") for s in statements if s.measure == "contribution"
        }
        net = {stated.bet for stated in gross.values() if not self.match(stated)}
        return [s if s.bet in net else gross.get(s, s) for s in statements]


def claims_and_open(game: Game) -> tuple[dict[str, Claim], list[OpenItem]]:
    """The claims that are surely of this game, and its source's other figures that do not hold."""
    figures = game.stated.figures
    if not figures:
        return dict(game.claims), []
    if game.gaps():
        rest = [s for s in figures if s.hangs_on_unread or game.claims.get(s.name) != s.claim]
        reason = "was not checked, since the game lacked a stake or a meter."
        found = [OpenItem(UNCHECKED_FIGURE, s.quote, f"{s.claim.text} {reason}") for s in rest]
    else:
        (results,) = _results([checker := _Checker(own := Figures(metered(game)), [own])])
        kept = (result.saved if isinstance(result, Finding) else result for result in results)
        rest, found = checker.doubted, [one for one in kept if isinstance(one, OpenItem)]
    unsure = {(stated.name, stated.claim) for stated in rest if stated.sure}
    return dict(claim for claim in game.claims.items() if claim not in unsure), found


def _is_precise(claim: Claim) -> bool:
    return claim.places is None or claim.places >= LUCKY


def _is_about(one: Figure, stated: StatedFigure) -> bool:
    subject = one.name.line or WHOLE
    if stated.subject == subject or (stated.subject is None and subject not in SHORTCUTS.values()):
        return True
    is_vague = stated.subject == WHOLE and not stated.sure and subject not in SHORTCUTS.values()
    is_vague &= stated.measure is not None
    return is_vague and (_is_precise(stated.claim) or subject in EVENTS)


def _title(figure: Figure, titles: Titles = NO_TITLES) -> str:
    name = figure.name
    ways = {floor: way.lower() for way, floor in SHORTCUTS.items()}
    line = (
        f" if you {ways[name.line]}"
        if name.line in ways
        else f": {lower_label(name.line or '', titles)}"
    )
    return name.definition.title + (line if name.line else "")


def _found(stated: StatedFigure, actual: Figure) -> Check:
    check = _check(stated.claim, actual)
    if not stated.bound:
        return check
    bound = f"{'over' if stated.bound > 0 else 'under'} {check.stated}"
    return check._replace(stated=bound, holds=True, margin=check.margin.replace("off", "inside"))


def _check(claim: Claim, actual: Figure, titles: Titles = NO_TITLES) -> Check:
    is_percent = "%" in claim.text or (
        claim.places is None and actual.name.definition.unit == "rate"
    )
    places = max((claim.places or 0) + 2 - 2 * is_percent, 4)
    gap = abs((actual.at(places + 9) if actual.is_root else actual.value) - claim.value)
    shown = actual.shown(places)
    if actual.name.definition.unit == "rate" and not is_percent:
        shown = rounded(actual.value, places)
    off = f"{rounded(gap * 100, places)} points" if is_percent else rounded(gap, places)
    name = actual.name
    return Check(
        what=f"{name} squared" if actual.is_root else str(name),  # a root is no exact fraction
        title=_title(actual, titles),
        stated=claim.text,
        exact=actual.value,
        holds=holds(claim, actual),
        shown=shown,
        margin=f"{off} off" if gap else "exact",
        bet=name.owner,
    )

"""A whole game: its paytables, rules and stakes, and what its source says of it."""

from collections.abc import Iterable, Iterator, Mapping
from fractions import Fraction
from typing import Any, NamedTuple

from analyzer.english import brief, counted, listing
from analyzer.errors import InputError, argument, field, in_advice
from analyzer.exact import Claim
from analyzer.game.cards import RANKS, Hand, Shape, spell
from analyzer.game.conditions import (
    ALWAYS,
    READY_LINES,
    Condition,
    Fact,
    Junction,
    Ladder,
    Line,
    Relation,
    facts,
    parts_of,
    walk,
)
from analyzer.game.keys import OF_WHAT_IS_SEEN
from analyzer.game.paytable import (
    ANTE_PLAY,
    BETS,
    ENVY,
    OF_BETS,
    OF_WAGERS,
    PROGRESSIVE,
    Bet,
    Pay,
    Paytable,
    PayValue,
    Section,
    bet_of,
    builtin_ladder,
    section_of,
)
from analyzer.game.referee import Deal
from analyzer.game.rules import Dealing, Rules, Settings

# What a source says beside its pays. Its rules are applied, and its figures are checked.

WHOLE, TOTAL = "", "total"  # subjects of a figure: the bet itself, and the foot of a column
AND_UP = "_or_better"  # after the name of a hand, it makes a subject of all from that one up
UNREAD_TEXT, UNREAD_RULE = "unread_text", "unread_rule"
DOUBTFUL_READING, UNCHECKED_FIGURE, WRONG_CLAIM = (
    "doubtful_reading",
    "unchecked_figure",
    "wrong_claim",
)
OPEN_CODES = (UNREAD_TEXT, UNREAD_RULE, DOUBTFUL_READING, UNCHECKED_FIGURE, WRONG_CLAIM)


class Quote(NamedTuple):
    place: str
    line: int
    text: str

    def __str__(self) -> str:
        return f'{self.place}: "{self.text}"' if self.text else self.place


class Doubt(NamedTuple):
    """An assumption that a reading rests on."""

    quote: Quote
    reason: str

    def __str__(self) -> str:
        return f"{self.quote}: {self.reason}"


class StatedFigure(NamedTuple):
    """A figure in a source, and as much as the source says of which figure it is."""

    quote: Quote
    claim: Claim
    measure: str | None
    bet: str | None
    subject: str | None  # a line, an outcome, WHOLE or TOTAL
    sure: bool  # it can be only one figure, so it is either right or wrong
    bound: int = 0  # 1 if the true figure is said to be above the claim, and -1 if below it
    by_place: bool = False  # it names no bet, and was given that of the table before it
    of_several: bool = False  # its bet has several tables, and nothing says which it is of
    hangs_on_unread: bool = False  # text that was not understood may make it true

    @property
    def name(self) -> str:
        return figure_name(self.bet, self.measure, self.subject)


def figure_name(bet: str | None, measure: str | None, subject: str | None) -> str:
    """A measure such as `ante_bonus.rtp` already says what it is of."""
    return ".".join(filter(None, (None if "." in (measure or "") else bet, measure, subject)))


class StatedRule(NamedTuple):
    quote: Quote
    what: str  # in words
    setting: tuple[str, str] | None  # the key and value that apply it, if any can


class OpenItem(NamedTuple):
    """Something in a source that keeps it from being confirmed."""

    code: str  # of the finding that reports it
    quote: Quote
    reason: str = ""
    fix: tuple[str, str] | None = None  # the key and value that would close it, if any would

    def __str__(self) -> str:
        return f"{self.quote}: {self.reason}" if self.reason else str(self.quote)


class Remarks(NamedTuple):
    """All of these that go with one game or one table."""

    doubts: tuple[Doubt, ...] = ()
    figures: tuple[StatedFigure, ...] = ()
    rules: tuple[StatedRule, ...] = ()
    notes: tuple[str, ...] = ()  # on what was passed over
    source: str = ""  # the name of the file
    unread: tuple[Quote, ...] = ()
    given: tuple[str, ...] = ()  # the keys that the user set afterwards


class FoundTable(NamedTuple):
    name: str
    section: str
    pays: Paytable
    claims: Mapping[str, Claim] = {}
    remarks: Remarks = Remarks()

    @property
    def bet(self) -> str:
        return section_of(self.section).bet


# A whole game: its paytables, rules, stakes, and what people claim of it.

USUAL_RAISES = {1: ALWAYS}


class Gap(NamedTuple):
    """What must be added or corrected before a game makes sense."""

    words: str
    key: str = ""  # of a game file, or a section in brackets, if the fix belongs at one


class Game(NamedTuple):
    name: str = "game"
    source: str | None = None
    paytables: Mapping[str, Paytable] = {}  # by section
    rules: Rules = Rules()
    stakes: Mapping[str, Fraction] = {}  # by Bet.stake
    settings: Settings = Settings()
    claims: Mapping[str, Claim] = {}  # by figure
    notes: tuple[str, ...] = ()  # on whatever in its source needs attention
    remarks: Remarks | None = None  # None for a game file, which says all that it means
    lines: Mapping[str, Line] = {}  # the user's, in the order written
    raises: Mapping[int, Line] = {}  # when each size of Play is allowed; empty for the usual
    titles: Mapping[str, str] = {}  # what it calls some lines, bets and wagers
    average_jackpot: Fraction | None = None  # from the seed and the contribution, by `metered`
    open: tuple[OpenItem, ...] = ()  # what a game file kept open of its source
    rules_accepted: bool = False  # a person has read the unread text, and the rules are as shown

    def __repr__(self) -> str:
        tables = (f"{s.title} {s.shorthand(self.paytables[s.name])}" for s in self.sections)
        return brief(self, f"{self.name}: {', '.join(tables)}")

    def copy(self) -> "Game":
        """An equal game that shares no dict with this one, so that a caller may have it."""
        own: dict[str, Any] = {key: dict(v) for key, v in self._asdict().items() if type(v) is dict}
        own["paytables"] = {section: dict(pays) for section, pays in self.paytables.items()}
        return self._replace(**own)

    @property
    def stated(self) -> Remarks:
        """What its source says beside the pays. For a game file that is nothing."""
        return self.remarks or Remarks()

    def placed(self, remark: object) -> str:
        """A remark, after the name of the file that it is about."""
        return f"{self.stated.source or self.name}: {remark}"

    @property
    def bets(self) -> list[Bet]:
        """The bets on offer: the built-in ones, and then the user's."""
        built_in = [bet.section for bet in BETS.values() if bet.section.name in self.paytables]
        own = [section_of(name) for name in self.paytables if name.startswith(OF_BETS)]
        return [bet_of(section, self.titles) for section in (*built_in, *own)]

    @property
    def staked(self) -> list[Bet]:
        return [bet for bet in self.bets if bet.stake in self.stakes]

    @property
    def jackpot_bets(self) -> list[Bet]:
        """Those with a line that pays a share of the meter."""
        return [bet for bet in self.bets if any(p.kind == "jackpot" for p in self._pays_of(bet))]

    @property
    def meter(self) -> Fraction | None:
        """The jackpot that figures are for: today's if it is given, and otherwise the average."""
        return self.average_jackpot if self.settings.jackpot is None else self.settings.jackpot

    @property
    def is_at_its_average(self) -> bool:
        """Whether `meter` is the average, which no one win ever pays."""
        return self.settings.jackpot is None and self.average_jackpot is not None

    @property
    def sections(self) -> list[Section]:
        return [section_of(name, self.titles) for name in self.paytables]

    def sections_of(self, bet: Bet) -> list[Section]:
        """A bet's tables: its own, and any envy pays or further wagers."""
        return [section for section in self.sections if section.bet == bet.name]

    @property
    def wager_sections(self) -> list[Section]:
        """The tables of the wagers that go with the Ante."""
        return [section for section in self.sections if section.name.startswith(OF_WAGERS)]

    @property
    def allowed(self) -> Mapping[int, Line]:
        return self.raises or USUAL_RAISES

    def raises_for(self, hand: Hand) -> list[int]:
        """The sizes of Play that this hand may make, least first."""
        deal = Deal(self.rules.dealing, hand)
        return [size for size, line in self.allowed.items() if deal.holds(line)]

    def line(self, name: str) -> Line:
        return self.lines.get(name) or READY_LINES[name]

    def meant(self, name: str) -> str:
        return condition_meant(self.line(name), self.rules.dealing)

    def parts_in_use(self) -> list[Condition]:
        """Every part of the conditions that its tables add, and of those of its raises."""
        added = (line for s in self.sections for line in s.added(self.paytables[s.name]))
        roots = (*map(self.line, dict.fromkeys(added)), *self.raises.values())
        return [part for root in roots for part in walk(root)]

    @property
    def lines_in_use(self) -> dict[str, Line]:
        used = {part.name for part in self.parts_in_use() if isinstance(part, Line)}
        return {name: line for name, line in self.lines.items() if name in used}

    @property
    def asks_who_qualifies(self) -> bool:
        """Whether a condition of the user's has `unqualified` in it."""
        return READY_LINES["unqualified"] in self.parts_in_use()

    def ladder(self, section: Section) -> Ladder:
        """All that a table can tell apart. Its own lines count, whether it pays them or not."""
        own = builtin_ladder(section.ladder)
        added = section.added(self.paytables.get(section.name, ()))
        return Ladder(section.name, (*map(self.line, added), *own.lines)) if added else own

    @property
    def has_cap_or_forfeit(self) -> bool:
        return self.ties_together(self.bets)

    def ties_together(self, bets: Iterable[Bet]) -> bool:
        """Whether a cap or a forfeit makes these bets more than the sum of their own figures."""
        forfeits = self.rules.fold_forfeits
        return self.settings.max_payout is not None or any(bet.name in forfeits for bet in bets)

    def alone(self, bet: Bet) -> "Game":
        """The game with only this bet staked, and no cap."""
        return self._replace(stakes={bet.stake: self.stake_or_unit(bet)}).having(max_payout=None)

    def pays(self, bet: Bet) -> Paytable:
        self.require(bet)
        return self.paytables[bet.section.name]

    def require(self, bet: Bet) -> None:
        if bet.section.name not in self.paytables:
            raise InputError(
                f"{self.name} does not offer {bet.title}. Add [{bet.section.name}] to the game "
                f"file, or {a_table(bet.section)}."
            )

    def require_stakes(self) -> None:
        if not self.stakes:
            stakes = argument("stakes", {self.bets[0].stake: 10})
            either = in_advice(f"[stakes], or {stakes}", "stakes")
            raise InputError(f"{self.name} has no stakes. Add {either}.")

    def stake_or_unit(self, bet: Bet) -> Fraction:
        return self.stakes.get(bet.stake, Fraction(1))

    def odds(self, table: Bet | Section, pay: Pay | None) -> Fraction:
        """What a pay nets for each unit of the bet's stake. No pay is a loss, or no bonus."""
        section = table.section if isinstance(table, Bet) else table
        stake, staked = self.stake_or_unit(bet_of(section)), section.staked
        return pay.net(stake, self.meter, staked=staked) / stake if pay else Fraction(-staked)

    def value_of(self, path: str) -> object:
        """That of one of KEYS, such as `table.players`."""
        section, _, name = path.partition(".")
        return getattr(self.rules if section == "rules" else self.settings, name)

    def having(self, **values: object) -> "Game":
        """The game with other values for some of KEYS, each named without its section."""
        rules = {name: values.pop(name) for name in Rules._fields if name in values}
        return self._replace(
            rules=self.rules._replace(**rules), settings=self.settings._replace(**values)
        )

    def with_pays(self, section: str, pays: Paytable) -> "Game":
        return self._replace(paytables={**self.paytables, section: pays})

    def with_unit_stakes(self) -> "Game":
        """The game itself if it has stakes, otherwise with one unit on each bet."""
        units = {bet.stake: Fraction(1) for bet in self.bets}
        return self if self.stakes else self._replace(stakes=units)

    def needs_stake(self, bet: Bet) -> bool:
        """Whether the bet pays sums of money, so that its return depends on the stake."""
        return any(pay.kind != "odds" for pay in self._pays_of(bet))

    def _pays_of(self, bet: Bet) -> list[Pay]:
        return [pay for s in self.sections_of(bet) for pay in self.paytables[s.name].values()]

    def gaps(self) -> list[Gap]:
        if not self.paytables:
            a_bet = in_advice("a section such as [pair_plus] or [ante_bonus]", "pays")
            return [Gap(f"it has no paytable. Add {a_bet}.")]
        return [
            *self._gaps_in_bets(),
            *self._gaps_in_the_meter(),
            *self.gaps_in_the_shoe(),
            *self._gaps_in_what_is_seen(),
        ]

    def _gaps_in_bets(self) -> Iterator[Gap]:
        bets = self.bets
        if ENVY.name in self.paytables and PROGRESSIVE not in bets:
            yield Gap(
                f"envy pays go with a progressive bet. Add {in_advice('[progressive]', 'pays')}."
            )
        for bet in bets:
            if bet.stake not in self.stakes and self.needs_stake(bet):
                either = f"stakes.{bet.stake}, or {argument('stakes', {bet.stake: 1})}"
                yield Gap(
                    f"{bet.title} pays sums of money, so its return depends on the stake. "
                    f"Add {in_advice(either, 'stakes')}.",
                    f"stakes.{bet.stake}",
                )
        for bet in BETS.values():
            if bet not in bets and (uses := self._uses_of(bet)):
                either = in_advice(f"[{bet.section.name}] or {a_table(bet.section)}", "the bet")
                yield Gap(
                    f"{bet.title} is not offered, but it is named by {listing(uses, 'and')}. "
                    f"Add {either}, or take that out."
                )
        for section in self.sections:
            if not section.tried and not self.paytables[section.name]:
                example = in_advice(f"{section.name}.pair = 1", "Pair and 1")
                key = f"[{section.name}]"
                yield Gap(f"{field(key)} has no line. Add one, such as {example}.", key)
            for line in sorted(self.lines.keys() & section.tried):
                key, table = f"lines.{line}", field(f"[{section.name}]")
                yield Gap(f"{field(key)} has the name of a line of {table}. Rename it.", key)

    def _gaps_in_the_meter(self) -> Iterator[Gap]:
        if not (bets := self.jackpot_bets):
            return
        if self.settings.seed is None and self.settings.contribution is None:
            if self.settings.jackpot is None:
                either = f"table.jackpot, or {argument('settings', {'table.jackpot': 10000})}"
                growing = in_advice("table.seed and table.contribution", "growth")
                yield Gap(
                    "a line pays the jackpot, but there is no meter. "
                    f"Add {in_advice(either, 'jackpot')}. For its average, give {growing}.",
                    "table.jackpot",
                )
        elif self.settings.seed is None or self.settings.contribution is None:
            key, example = ("seed", 1000) if self.settings.seed is None else ("contribution", "17%")
            either = f"table.{key}, or {argument('settings', {f'table.{key}': example})}"
            yield Gap(
                f"a growing meter has a seed and a contribution. Add {in_advice(either, key)}.",
                f"table.{key}",
            )
        elif len(bets) > 1 or ANTE_PLAY in bets:
            yield Gap(
                "a growing meter belongs to one side bet, but the jackpot is paid by "
                f"{listing([bet.title for bet in bets], 'and')}. Give {field('table.jackpot')} in "
                f"place of {field('table.seed')} and {field('table.contribution')}.",
                "table.jackpot",
            )

    def _uses_of(self, bet: Bet) -> list[str]:
        uses = {
            field(f"stakes.{bet.stake}"): bet.stake in self.stakes,
            field("rules.fold_forfeits"): bet.name in self.rules.fold_forfeits,
            in_advice("a claim", "claims"): any(is_of_bet(figure, bet) for figure in self.claims),
        }
        return [use for use, present in uses.items() if present]

    def gaps_in_the_shoe(self) -> Iterator[Gap]:
        rules = self.rules
        if (card := rules.full_shoe.lacks(rules.removed)) is not None:
            named = f"{spell([card])} {counted(rules.removed.count(card), 'time')}"
            yield Gap(
                f"{field('rules.removed')} names {named}, but the full shoe holds "
                f"{rules.full_shoe.copies[card]}. Each mention removes one copy.",
                "rules.removed",
            )
        elif rules.shoe.size < 6:
            key = "rules.removed" if rules.removed else "rules.stripped"
            left = f"{rules.shoe.size} of the 6 cards that a deal needs"
            yield Gap(f"{field(key)} leaves {left}.", key)
        if both := set(rules.wild) & set(rules.stripped):
            key, rank = "rules.wild", RANKS[min(both)]
            yield Gap(f"{field(key)} names {rank}, which the deck lacks. Take it out.", key)
        yield from self.gaps_with_wild_cards()
        for key, floor in (
            ("rules.qualifier", rules.qualifier),
            ("strategy.threshold", self.settings.threshold),
        ):
            if floor and floor.suited and len(set(floor.ranks)) < 3 and rules.decks == 1:
                words = f"{field(key)} is {floor}, which one deck cannot deal. Name another hand."
                yield Gap(words, key)

    def gaps_with_wild_cards(self) -> Iterator[Gap]:
        """A wild card is completed within three cards, and for their strength alone."""
        if not self.rules.hand_ranking.wild:
            return
        conditions = [*(self.ladder(s).anything for s in self.sections), *self.raises.values()]
        read = {fact.name for condition in conditions for fact in facts(condition)}
        key = "rules.wild" if self.rules.wild else "rules.jokers"
        for name, what in (("points", "a blackjack total"), ("best_five", "the best five of six")):
            if name in read:
                yield Gap(
                    f"no rule says what a wild card is worth in {what}, so it cannot be counted. "
                    f"Take out {field(key)}, or the bet or line that asks for it.",
                    key,
                )

    def _gaps_in_what_is_seen(self) -> Iterator[Gap]:
        rules = self.rules
        for key in OF_WHAT_IS_SEEN:
            if key in rules.unusual and not rules.sees:
                setting = argument("settings", {"rules.sees": "card"})
                path = f"rules.{key}"
                yield Gap(f"{field(path)} is set, but nothing is seen. Add {setting}.", path)
        if rules.misread and rules.sees_cards > 1:
            yield Gap(
                f"{field('rules.misread')} is for one card, and does not say how several are "
                f"misread. Take it out, or set {field('rules.sees_cards')} to 1.",
                "rules.misread",
            )

    @property
    def too_many_players(self) -> str:
        """In words, if the shoe cannot deal to them all. Envy pays are counted all the same."""
        shoe, players = self.rules.shoe, self.settings.players
        words = f"{shoe.size} cards deal to {counted(shoe.seats, 'player')}, not to {players}"
        return words if players > shoe.seats else ""

    def checked(self) -> "Game":
        if gaps := self.gaps():
            raise InputError(f"{self.name}: {' Also, '.join(gap.words for gap in gaps)}")
        return self


def is_of_bet(figure: str, bet: Bet) -> bool:
    return figure.partition(".")[0] in (bet.name, bet.section.name)


def a_table(section: Section) -> str:
    """How a user adds one."""
    return argument("pays", f"{section.name}:PAYS")


# When two games mean the same. Spelling does not count, and nor do the names of lines.

TableMeant = frozenset[tuple[str, PayValue | None]]
PaysMeant = frozenset[tuple[str, TableMeant]]  # by section


def condition_meant(condition: Condition, dealing: Dealing) -> str:
    """A text that is equal for two conditions which differ only in their names and spelling."""
    if isinstance(condition, Line):
        return condition_meant(condition.condition, dealing)
    if isinstance(condition, Relation):
        is_fixed = isinstance(condition.other, str | Shape)  # so it is the same under any rules
        fact, sign, other, _ = condition if is_fixed else dealing.resolved(condition)
        left, right = (
            ".".join(map(str, side)) if isinstance(side, Fact) else str(side)
            for side in (fact, other)
        )
        return f"{left} {sign} {right}"
    word = condition.word if isinstance(condition, Junction) else "not"
    return f"{word}({', '.join(condition_meant(part, dealing) for part in parts_of(condition))})"


def table_meant(section: Section, pays: Paytable, added: Mapping[str, str] = {}) -> TableMeant:
    """What each line is paid. One that was `added` goes by its place and its condition."""
    keys = {line: line for line in (*section.lines, *pays)}
    for place, (name, meant) in enumerate(added.items()):
        keys[name] = f"{place}:{meant}"
    paid = ((key, section.pay(pays, line)) for line, key in keys.items())
    return frozenset((key, pay and pay.worth) for key, pay in paid)


def tables_meant(game: Game, sections: list[Section]) -> PaysMeant:
    def meant(section: Section, pays: Paytable) -> TableMeant:
        return table_meant(section, pays, {line: game.meant(line) for line in section.added(pays)})

    return frozenset((s.name, meant(s, game.paytables[s.name])) for s in sections)


def pays_meant(game: Game, bet: Bet) -> PaysMeant:
    """Equal for two bets that pay alike, on all their wagers. Envy pays are no part of it."""
    return tables_meant(game, [section for section in game.sections_of(bet) if section != ENVY])


def raises_meant(game: Game) -> dict[int, str]:
    return {size: condition_meant(line, game.rules.dealing) for size, line in game.allowed.items()}


def pay_alike(one: Game, other: Game) -> bool:
    """Whether they have the same tables and the same raises."""
    first, second = ((tables_meant(g, g.sections), raises_meant(g)) for g in (one, other))
    return first == second

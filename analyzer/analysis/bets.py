"""One bet on its own: its figures, its return table, and the sentences that go with them."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from fractions import Fraction
from functools import cached_property
from math import sqrt

from analyzer.analysis.playing import forced_folds, strategy_data, strategy_words
from analyzer.counting.decisions import Deals, Decided, deals_of, decide
from analyzer.counting.distribution import Distribution
from analyzer.counting.lines import HandCount, line_counts
from analyzer.counting.meter import metered
from analyzer.counting.outcomes import Bonus, Outcome, bonus_of, outcomes_of
from analyzer.counting.remainder import count, shoe_hands
from analyzer.counting.strategy import Strategy
from analyzer.english import capitalized, counted
from analyzer.errors import InputError, at_argument
from analyzer.exact import percent, plain
from analyzer.game.model import Game
from analyzer.game.paytable import (
    ANTE_PLAY,
    ENVY,
    LOSE,
    PROGRESSIVE,
    Bet,
    Pay,
    Section,
    bet_of,
    section_of,
)
from analyzer.game.settlement import FOLD, NO_DECISION, Action, Payouts
from analyzer.game.words import label, lower_label, pay_verb, pays_words, unit_words
from analyzer.gamefiles.catalog import catalog_names, known_as
from analyzer.gamefiles.names import BET_MEASURES, OF_THE_METER, Unit, exact_figure
from analyzer.gamefiles.pays import pays_data
from analyzer.output.answer import Answer, Tables
from analyzer.output.document import (
    NONE,
    Amount,
    Bars,
    Block,
    Cell,
    Data,
    Document,
    Heading,
    Layout,
    Number,
    Paragraph,
    Table,
    decimal,
    fraction,
    one_in,
    rarity,
    rate,
    root,
    whole,
    worded,
)


class BetAnalysis(Answer):
    """The figures of one bet alone: uncapped, never forfeited, per unit first staked."""

    RECORDS, OPTIONS = "outcomes", ("columns", "group")

    def __init__(self, game: Game, bet: Bet) -> None:
        game, bet = metered(game), bet_of(bet.section, game.titles)
        self.game, self.bet, self.pays = game, bet, game.pays(bet)
        self.stake = game.stake_or_unit(bet)
        payouts = Payouts(game.alone(bet))
        deals = self._deals()
        self.total_combinations = total = deals.total()
        self.outcomes = outcomes_of(game, bet, deals)
        self.distribution = Distribution((row.net, row.combinations) for row in self.outcomes)
        self.hit_rate, self.variance = self.distribution.hit_rate, self.distribution.variance
        self.envy = expected_envy(game) / self.stake if bet == PROGRESSIVE else Fraction(0)
        self.house_edge = -self.distribution.mean - self.envy
        self.player_edge, self.rtp = -self.house_edge, 1 - self.house_edge
        self.actions: Counter[Action] = Counter()  # how many of the combinations take each
        for (_, action), n in deals.items():
            self.actions[action] += n
        money_down = sum(payouts.wagered(action) * n for action, n in self.actions.items())
        self.average_wager = money_down / (total * self.stake)
        self.element_of_risk = self.house_edge / self.average_wager
        self.rtp_on_turnover = 1 - self.element_of_risk

    def summary(self) -> str:
        pays = self.bet.section.shorthand(self.pays)
        return f"of {self.bet.title}, {pays}: house edge {percent(self.house_edge)}"

    def document(self, layout: Layout) -> Document:
        check_grouping(layout, [self.bet])
        blocks = [Heading(self.bet.title), *bet_blocks(self, layout)]
        return Document(blocks, bet_data(self), self.game.notes)

    def named_tables(self, layout: Layout) -> Tables:
        tables: Tables = {
            self.bet.name: lambda: [self.by_itself(return_table(self, layout))],
            "figures": lambda: [self.by_itself(figures_table(self))],
        }
        if self.bet == ANTE_PLAY:
            tables["ante_bonus"] = lambda: [self.by_itself(bonus_table(self, layout))]
        return tables

    def by_itself(self, table: Table) -> Table:
        """One of its tables, with notes for what the sentences around it would have said."""
        envy = self.game.paytables.get(ENVY.name) if self.bet == PROGRESSIVE else None
        notes = (
            [f"The table does not list the envy pays: {pays_words(envy, self.game)}."]
            if envy
            else []
        )
        if self.strategy and self.game.settings.threshold is not None:
            notes.append(f"{capitalized(strategy_words(self.game, self.strategy))} is assumed.")
        return table.noted(*notes, *caveats(self))

    @property
    def push_rate(self) -> Fraction:
        return Fraction(self.distribution.weights.get(Fraction(0), 0), self.total_combinations)

    @property
    def loss_rate(self) -> Fraction:
        return 1 - self.hit_rate - self.push_rate

    @property
    def fold_rate(self) -> Fraction | None:
        folds = Fraction(self.actions[FOLD], self.total_combinations)
        return folds if self.bet == ANTE_PLAY else None

    @property
    def play_rate(self) -> Fraction | None:
        return None if self.fold_rate is None else 1 - self.fold_rate

    @property
    def qualify_rate(self) -> Fraction | None:
        """Of all deals, whether the player folds or not."""
        if self.bet != ANTE_PLAY:
            return None
        dealing = self.game.rules.dealing
        dealt, floor = shoe_hands(dealing), dealing.strength_of(dealing.qualifier)
        return 1 - Fraction(count(dealt.lookup.below(floor), dealt.all), dealing.shoe.hands)

    @property
    def std_dev(self) -> float:
        return sqrt(self.variance)

    @cached_property
    def strategy(self) -> Strategy | None:
        return Strategy(self.game, self._decisions) if self.bet == ANTE_PLAY else None

    @cached_property
    def ante_bonus(self) -> Bonus | None:
        return bonus_of(self.game, self.outcomes) if self.bet == ANTE_PLAY else None

    @cached_property
    def line_chances(self) -> dict[str, Fraction]:
        """The chance that each line of the bet's own table is paid."""
        return self.line_worths(self.bet.section)

    def line_worths(self, section: Section) -> dict[str, Fraction]:
        """What one more unit of pay on each line of one of the bet's tables would return."""
        worths = dict.fromkeys(section.in_order(self.game.paytables[section.name]), Fraction(0))
        for outcome in self.outcomes:
            for paid in outcome.paid:
                if paid.section == section.name:
                    worths[paid.line] += outcome.probability * paid.units
        return worths

    @property
    def unreachable(self) -> list[tuple[Section, str]]:
        """The lines that no deal is paid by."""
        return [
            (section, line)
            for section in self.game.sections_of(self.bet)
            if section != ENVY
            for line, worth in self.line_worths(section).items()
            if not worth
        ]

    @property
    def per_thousand(self) -> Fraction | None:
        """What each 1,000 on the meter adds to the return, if a line pays the jackpot."""
        share = sum(
            pay.amount * outcome.probability
            for outcome in self.outcomes
            for section, line, _ in outcome.paid
            if (pay := self.game.paytables[section][line]).kind == "jackpot"
        )
        return 1000 * share / self.stake if share else None

    @property
    def break_even(self) -> Fraction | None:
        """The meter at which the house edge is zero."""
        if self.per_thousand is None or self.game.meter is None:
            return None
        return self.game.meter + 1000 * self.house_edge / self.per_thousand

    @property
    def average_jackpot(self) -> Fraction | None:
        return self.game.average_jackpot if self.bet in self.game.jackpot_bets else None

    @cached_property
    def _decisions(self) -> list[Decided]:
        return decide(self.game.alone(self.bet))

    def _deals(self) -> Deals:
        if self.bet == ANTE_PLAY:
            return deals_of(self._decisions)
        ladder = self.game.ladder(self.bet.section).name
        counts = line_counts(self.game, self.bet.section)
        return Counter({(((ladder, line),), NO_DECISION): n for line, n in counts.items()})


def expected_envy(game: Game) -> Fraction:
    """The envy money that the other players are expected to bring a progressive bettor."""
    pays, counts = game.paytables.get(ENVY.name, {}), line_counts(game, ENVY)
    money = sum(n * pay.amount for line, n in counts.items() if (pay := ENVY.pay(pays, line)))
    return Fraction(money * (game.settings.players - 1), counts.total())


HEADINGS = {
    "hand": "Hand",
    "pays": "Pays",
    "combinations": "Combinations",
    "probability": "Probability",
    "one_in": "1 in",
    "return": "Return",
    "true_odds": "True odds (to 1)",
    "exact": "Exact",
}
USUAL = ("hand", "pays", "combinations", "probability", "one_in", "return")
OF_HANDS = ("hand", "combinations", "probability", "one_in", "exact")

CellsByColumn = dict[str, Cell]


def check_grouping(layout: Layout, bets: Iterable[Bet]) -> None:
    if layout.group == "net" and ANTE_PLAY not in bets:
        with at_argument("group"):
            raise InputError("only the Ante is grouped, and there is none here. Leave it out.")


def return_table(one: BetAnalysis, layout: Layout, usual: Sequence[str] = USUAL) -> Table:
    total, is_ante = one.total_combinations, one.bet == ANTE_PLAY
    if layout.group == "net" and is_ante:
        rows = [_row(_result(net), net, n, total) for net, n in one.distribution.weights.items()]
        usual = [column for column in usual if column != "pays"]  # the name of the row says it
    else:
        rows = [
            _row(outcome_words(one, row), row.net, row.combinations, total)
            | {"pays": _pays_cell(one, row)}
            for row in one.outcomes
        ]
    columns = layout.chosen(HEADINGS, usual)
    if one.envy and "return" in columns:  # it is no outcome of this deal, so it has no chance
        rows.append(
            {
                "hand": section_of(ENVY.name, one.game.titles).title,
                "return": rate(one.envy, signed=True),
            }
        )
    is_by_hand = not is_ante and not one.bet.section.added(one.pays)
    headings = HEADINGS if is_by_hand else HEADINGS | {"hand": "Outcome"}
    foot = _foot(total) | {"return": rate(-one.house_edge, signed=True)}
    table = _table(columns, headings, rows, foot)._replace(of={"Bet": one.bet.title})
    return table._replace(options=["columns", "group"]) if is_ante else table


def bonus_table(one: BetAnalysis, layout: Layout) -> Table:
    """The return table of the Ante Bonus by itself."""
    assert one.ante_bonus
    total = one.ante_bonus.total_combinations
    rows = [
        _row(row.name, row.net, row.combinations, total)
        | {"pays": _pay_in_words(one.pays.get(row.line or ""), row.net, "Nothing")}
        for row in one.ante_bonus.outcomes
    ]
    foot = _foot(total) | {"return": rate(one.ante_bonus.rtp, signed=True)}
    return _table(layout.chosen(HEADINGS, USUAL), HEADINGS, rows, foot)


def outcome_words(one: BetAnalysis, outcome: Outcome) -> str:
    return outcome.title if outcome.line or one.bet == ANTE_PLAY else "Anything else"


def _pays_cell(one: BetAnalysis, outcome: Outcome) -> Cell:
    if one.bet != ANTE_PLAY:
        unpaid = "Loses" if outcome.net else "Pushes"
        return _pay_in_words(one.pays.get(outcome.line or ""), outcome.net, unpaid)
    # What the Ante nets is the sum of several wagers, and so is shown as a number and not as odds.
    net = whole(outcome.net, signed=True)
    pays = (one.game.paytables[paid.section][paid.line] for paid in outcome.paid)
    prizes = " and ".join(str(pay) for pay in pays if pay.kind != "odds")
    return worded(f"{net.datum()} with {prizes}", net.text()) if prizes else net


def _pay_in_words(pay: Pay | None, net: Fraction, unpaid: str) -> Cell:
    """Odds are a number in CSV. A prize stays a prize, since it is worth more on a small stake."""
    if pay and pay.kind != "odds":
        return Amount(capitalized(str(pay)))
    if pay and -1 < pay.amount < 0:
        return whole(net, words=capitalized(pay_verb(pay)))
    return whole(net, words=str(pay) if pay and pay.amount > 0 else unpaid)


def _result(net: Fraction) -> str:
    return f"{'Win' if net > 0 else 'Lose'} {plain(abs(net), grouped=True)}" if net else "Push"


def _chances(name: str, combinations: int, total: int) -> CellsByColumn:
    chance = Fraction(combinations, total)
    return {
        "hand": name,
        "combinations": whole(combinations),
        "probability": rate(chance),
        "one_in": one_in(chance),
        "true_odds": rarity(1 / chance - 1) if chance else "-",
        "exact": fraction(chance),
    }


def _row(name: str, net: Fraction, combinations: int, total: int) -> CellsByColumn:
    returned = rate(net * Fraction(combinations, total), signed=True)
    return _chances(name, combinations, total) | {
        "pays": whole(net, signed=True),
        "return": returned,
    }


def _foot(total: int) -> CellsByColumn:
    return {"hand": "Total", "combinations": whole(total), "probability": rate(1)}


def _table(
    columns: Sequence[str],
    headings: Mapping[str, str],
    rows: list[CellsByColumn],
    foot: CellsByColumn,
) -> Table:
    """A total needs its name beside it, and something to add up."""
    rows = [*rows, foot] if "hand" in columns and len(foot.keys() & columns) > 1 else rows
    cells = [[row.get(column, "") for column in columns] for row in rows]
    return Table([headings[column] for column in columns], cells, options=["columns"])


def hands_table(counts: Sequence[HandCount], layout: Layout) -> Table:
    total = sum(count.combinations for count in counts)
    rows = [_chances(label(name), n, total) for name, n, _ in counts]
    return _table(layout.chosen((*OF_HANDS, "true_odds"), OF_HANDS), HEADINGS, rows, _foot(total))


def return_chart(one: BetAnalysis, layout: Layout) -> Bars:
    shares = return_table(one, layout._replace(columns=("hand", "return"))).rows[:-1]
    bars = [(str(name), n._replace(places=2)) for name, n in shares if isinstance(n, Number)]
    return Bars(f"Where the return of {one.bet.title} comes from", bars)


def edge_basis(one: BetAnalysis) -> str:
    """What stands beside a house edge that is shown by itself."""
    basis = BET_MEASURES["house_edge"].heading.format(unit=unit_words([one.bet]))
    return basis + (", before any cap or forfeit" if left_to_the_round(one.game, one) else "")


def bet_blocks(one: BetAnalysis, layout: Layout) -> Iterator[Block]:
    yield from map(Paragraph, terms_of(one))
    yield from (return_table(one, layout), *legend(one), figures_table(one))
    yield from map(Paragraph, caveats(one))


def legend(one: BetAnalysis) -> list[Block]:
    """What stands below a return table."""
    if one.bet == PROGRESSIVE and ENVY.name in one.game.paytables:
        return [Paragraph(f"Envy: {pays_words(one.game.paytables[ENVY.name], one.game)}.")]
    if one.bet != ANTE_PLAY:
        return []
    has_wagers = len(one.game.sections_of(one.bet)) > 1
    parts = "of all the wagers together" if has_wagers else "with any bonus"
    words, sight = f"Results are net, in Antes, {parts}.", one.game.rules.sight
    if not sight.is_certain:
        words += f" Each deal is {sight.weight:,} combinations, shared among what may be seen."
    return [Paragraph(words)]


def terms_of(one: BetAnalysis) -> Iterator[str]:
    game, bet = one.game, one.bet
    pays = f"{bet.section.title}: {pays_words(one.pays, game)}."
    if len(one.pays) > 1 and bet.section.added(one.pays):
        pays += " The first line that holds is paid."
    if game.needs_stake(bet):
        pays += f" The stake is {whole(one.stake).text()}."
    entry = _known_as(one)
    yield pays + (f" The catalog has this table as {entry}." if entry else "")
    if one.strategy:
        yield f"{capitalized(strategy_words(game, one.strategy))} is assumed."


def _known_as(one: BetAnalysis) -> str | None:
    """The catalog's name for a user's own table."""
    return None if one.game.name in catalog_names() else known_as(one.game, one.bet)


def figures_table(one: BetAnalysis) -> Table:
    is_ante = one.bet == ANTE_PLAY
    rows = {
        name: figure_row(measure.heading.format(unit=unit_words([one.bet])), measure.unit, value)
        for name, measure in BET_MEASURES.items()
        if measure.heading and (is_ante or name != "average_wager")
        if (value := exact_figure(one, name)) is not None
    }
    if one.envy:
        rows["envy"] = figure_row("Return from envy pays", "rate", one.envy)
        for name in (name for name in OF_THE_METER if name in rows):
            rows[name] = rows.pop(name)  # these come last
    # Readers are spared a figure that says nothing which another does not.
    redundant = ["element_of_risk"] if one.element_of_risk == one.house_edge else []
    redundant += ["push_rate", "loss_rate"] if not one.push_rate else []

    shown = [row for name, row in rows.items() if name not in redundant]
    return Table(("Figure", "Value", "Exact"), shown, {"Bet": one.bet.title})


def caveats(one: BetAnalysis) -> Iterator[str]:
    game, bet = one.game, one.bet
    if bet == PROGRESSIVE and ENVY.name in game.paytables and game.settings.players == 1:
        yield "With nobody else at the table, envy pays add nothing."
    elif bet == PROGRESSIVE and ENVY.name in game.paytables:
        others = counted(game.settings.players - 1, "other player")
        yield (
            f"Envy pays from {others} rest on cards outside the "
            "deal, so they enter the house edge and the figures that follow from it, but no "
            "chance or variance."
        )
    if one.average_jackpot is not None:
        yield _of_the_average(one)
    yield from forced_folds(game) if bet == ANTE_PLAY else ()
    for section, line in one.unreachable:
        if line not in section.tried:
            yield f"{section.title}: no deal is paid as {lower_label(line, game.titles)}."
    if ignored := left_to_the_round(game, one):
        where = "The whole round" if game.stakes else "With stakes, the whole round"
        yield f"These figures are for {bet.title} alone, {ignored}. {where} takes that in."


def _of_the_average(one: BetAnalysis) -> str:
    if one.game.is_at_its_average:
        return (
            "The meter is taken at its average. That gives the long-run edge exactly, but leaves "
            "the swings of the meter out of the variance."
        )
    edge = BetAnalysis(one.game.having(jackpot=None), one.bet).house_edge
    return f"These figures are for today's meter. At its average the house edge is {percent(edge)}."


def left_to_the_round(game: Game, one: BetAnalysis) -> str:
    forfeits = game.rules.fold_forfeits
    ignored = ["uncapped"] if game.settings.max_payout is not None and one.bet.capped else []
    if one.bet.name in forfeits or (forfeits and one.bet == ANTE_PLAY):
        ignored.append("with nothing forfeited by a fold")
    return " and ".join(ignored)


def bet_data(one: BetAnalysis) -> Data:
    data: Data = {name: value for name in BET_MEASURES if (value := getattr(one, name)) is not None}
    if one.bet == PROGRESSIVE or one.break_even is not None:
        data |= {name: getattr(one, name) for name in (*OF_THE_METER, "envy")}
    data |= {"total_combinations": one.total_combinations, **pays_data(one.pays)}
    data["known_as"] = _known_as(one)
    data["outcomes"] = [
        {"name": name, "net": net, "combinations": combinations, "probability": probability}
        for name, net, combinations, probability, *_ in one.outcomes
    ]
    if one.strategy:
        data["strategy"] = strategy_data(one.strategy)
        data |= wagers_data(one.game)
    if one.ante_bonus:
        data["ante_bonus"] = {"hit_rate": one.ante_bonus.hit_rate, "rtp": one.ante_bonus.rtp}
    return data


def wagers_data(game: Game) -> Data:
    """What a game adds to its Ante and Play."""
    return {
        "wagers": {
            section.key: pays_data(game.paytables[section.name]) for section in game.wager_sections
        },
        "raises": {str(size): line.text or line.name for size, line in game.allowed.items()},
    }


def figure_row(heading: str, unit: Unit, value: Fraction) -> list[Cell]:
    if unit == "root":
        return [heading, root(value), ""]
    if unit == "money":
        return [heading, decimal(value, 2), ""]
    return [heading, rate(value) if unit == "rate" else decimal(value), fraction(value)]


def brief_pays(one: BetAnalysis) -> str:
    """For a cell of a list, in which a long table must be able to wrap."""
    game = one.game
    if game.needs_stake(one.bet):
        return ", ".join(pay.brief for pay in one.pays.values())
    wagers = [section for section in game.wager_sections if section.bet == one.bet.name]
    others = (f"{s.title} {s.shorthand(game.paytables[s.name])}" for s in wagers)
    return "; ".join((one.bet.section.shorthand(one.pays), *others)).replace(",", ", ")


def pay_cell(pay: Pay | None) -> Cell:
    if pay is None:
        return NONE
    return whole(pay.amount) if pay.kind == "odds" and pay != LOSE else Amount(pay)

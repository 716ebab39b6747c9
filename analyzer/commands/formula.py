"""`formula`: the house edge as an exact expression in the pays."""

import builtins
import re
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, NamedTuple

from analyzer.analysis.bets import BetAnalysis, pay_cell
from analyzer.analysis.playing import strategy_words
from analyzer.commands.load import load
from analyzer.commands.read import Source
from analyzer.errors import InputError, at_argument
from analyzer.exact import parse_rate, percent
from analyzer.game.model import Game
from analyzer.game.paytable import ANTE_PLAY, LOSE, Pay, Section, bet_of
from analyzer.game.words import label, lower_label
from analyzer.gamefiles.names import table_of_game
from analyzer.gamefiles.pays import line_named, pays_data
from analyzer.output.answer import Answer, Tables
from analyzer.output.document import (
    Block,
    Code,
    Document,
    Heading,
    Layout,
    Paragraph,
    Table,
    decimal,
    fraction,
    rate,
)
from analyzer.output.latex import escape_latex
from analyzer.progress import watched


class Solution(NamedTuple):
    line: str
    house_edge: Fraction
    pay: Fraction  # net to 1


@dataclass(frozen=True, repr=False)
class Formula(Answer):
    """house edge = constant - the sum of worth[line] * pay[line], with pays net to 1.

    Prizes, losses and other tables are part of the constant. For Ante and Play it
    holds under `analysis.strategy`.
    """

    analysis: BetAnalysis
    constant: Fraction
    worth: dict[str, Fraction]  # what one more unit on each line takes off the edge
    solutions: list[Solution]
    section: Section  # the table whose pays are the symbols

    RECORDS = "solutions"

    def summary(self) -> str:
        return f"of {self.analysis.bet.title}: house edge = {self.text}"

    @property
    def expression(self) -> Any:
        """A sympy expression whose symbols are the names of the lines."""
        import sympy

        terms = (sympy.Rational(worth) * sympy.Symbol(line) for line, worth in self.worth.items())
        return sympy.Rational(self.constant) - sympy.Add(*terms)

    @property
    def text(self) -> str:
        return "({})/{}".format(*self._written(latex=False))

    @property
    def latex(self) -> str:
        return r"\frac{{{}}}{{{}}}".format(*self._written(latex=True))

    @property
    def latex_in_a_row(self) -> str:
        """The same with nothing long in a fraction, so that TeX can break it across lines."""
        top, bottom = self._written(latex=True)
        return rf"\frac{{1}}{{{bottom}}} \bigl({top}\bigr)"

    def _written(self, *, latex: bool) -> tuple[str, str]:
        """A numerator, with the lines in the order of the paytable, and its denominator."""
        import sympy

        top, bottom = sympy.fraction(sympy.together(self.expression, deep=False))
        top = sympy.expand(top)
        symbols = [sympy.Symbol(line) for line in self.worth]
        terms = [top.as_coeff_Add()[0], *(top.coeff(symbol) * symbol for symbol in symbols)]
        ordered = sympy.Add(*terms, evaluate=False)
        if not latex:
            # To sympy, a bare `prime` or `sequence` would be one of its own functions.
            known = [s for s in symbols if hasattr(sympy, s.name) or hasattr(builtins, s.name)]
            text = sympy.sstr(ordered, order="none")
            for symbol in known:
                text = re.sub(rf"\b{symbol}\b", f"Symbol('{symbol}')", text)
            return text, str(bottom)
        words = (lower_label(line, self.analysis.game.titles) for line in self.worth)
        names = {
            s: rf"\,\mbox{{{escape_latex(text)}}}" for s, text in zip(symbols, words, strict=True)
        }
        return sympy.latex(ordered, order="none", symbol_names=names), str(bottom)

    def document(self, layout: Layout) -> Document:
        one, text, latex = self.analysis, self.text, self.latex
        section, pays = self.section, one.game.paytables[self.section.name]
        blocks: list[Block] = [
            Heading(f"House edge of {one.bet.title}", 1),
            Code(text, self.latex_in_a_row),
            *map(Paragraph, self.caveats()),
            self._worths(),
        ]
        if self.solutions:
            edge = self.solutions[0].house_edge
            aim = f"gives a house edge of {percent(edge)}" if edge else "breaks even"
            blocks += [
                Paragraph(f"The pay that {aim}, with the other lines as they are:"),
                self._solutions(),
            ]
        data = {
            "bet": one.bet.name,
            "house_edge": text,
            "latex": latex,
            "constant": self.constant,
            "worth": self.worth,
            "section": section.name,
            **pays_data(pays),
            "strategy": strategy_words(one.game, one.strategy) if one.strategy else None,
            "solutions": [solution._asdict() for solution in self.solutions],
        }
        return Document(blocks, data, one.game.notes)

    def named_tables(self, layout: Layout) -> Tables:
        return {"formula": lambda: [self._worths()], "solutions": lambda: [self._solutions()]}

    def caveats(self) -> list[str]:
        one, section = self.analysis, self.section
        several = len(one.game.sections_of(one.bet)) > 1 and one.bet == ANTE_PLAY
        where = f" on the {section.title}" if several else ""
        holds = f"Each name stands for that line's pay{where}, net to 1."
        if several:
            holds += " The other wagers are part of the constant: --bet names any of them."
        if one.strategy:
            strategy = strategy_words(one.game, one.strategy)
            holds += f" The formula holds under {strategy}. Other pays may call for other play."
        if one.game.needs_stake(one.bet):
            holds += " Prizes, at the present stake and meter, are part of the constant."
        return [holds]

    def _worths(self) -> Table:
        pays = self.analysis.game.paytables[self.section.name]
        rows = [
            (label(n, self.analysis.game.titles), pay_cell(pays[n]), rate(w), fraction(w))
            for n, w in self.worth.items()
        ]
        return Table(("Line", "Pays now", "One unit is worth", "Exact"), rows)

    def _solutions(self) -> Table:
        rows = [
            (label(line, self.analysis.game.titles), decimal(pay), fraction(pay))
            for line, _, pay in self.solutions
        ]
        return Table(("Line", "Pay", "Exact"), rows)


def formula(
    game: Source, bet: str | None = None, *, solve: str | None = None, edge: str | Fraction = "0%"
) -> Formula:
    """The formula of one bet, and the pay on the line `solve` (or on each) that gives `edge`."""
    game = load(game)
    section = table_of_game(game, bet, [solve] if solve else [])
    analysis, table = BetAnalysis(game, bet_of(section)), game.paytables[section.name]
    pays = {line: pay.amount for line, pay in table.items() if pay.kind == "odds" and pay != LOSE}
    worth = {line: worth for line, worth in analysis.line_worths(section).items() if line in pays}
    constant = analysis.house_edge + sum(worth[line] * pay for line, pay in pays.items())
    with at_argument("edge"):
        target = parse_rate(edge)
    with at_argument("solve"):
        lines = [line_named(game, section, solve)] if solve else list(pays)
        solutions = [
            found
            for line in watched("Solving", lines)
            if (found := _solve(game, section, line, target))
        ]
        if solve and not solutions:
            raise InputError(
                f"no pay of 0 or more on {lines[0]} gives an edge of {percent(target)}. "
                "Choose a lower edge, or another line."
            )
    return Formula(analysis, constant, worth, solutions, section)


def _solve(game: Game, section: Section, line: str, edge: Fraction) -> Solution | None:
    """Newton's method. The edge is concave and piecewise linear in a pay, so it ends exactly."""
    pays, tried = game.paytables[section.name], set[Fraction]()
    pay = Fraction(10**6)  # high enough that every hand on the line is played
    may_lose_part = line in pays and LOSE.amount < pays[line].amount < 0
    # An Ante that stops winning can take its bonus with it, so the steps may come round again.
    while (pay > -1 if may_lose_part else pay >= 0) and pay not in tried:
        tried.add(pay)
        trial = BetAnalysis(game.with_pays(section.name, {**pays, line: Pay(pay)}), bet_of(section))
        if trial.house_edge == edge:
            return Solution(line, edge, pay)
        if not (worth := trial.line_worths(section)[line]):
            return None
        pay += (trial.house_edge - edge) / worth
    return None

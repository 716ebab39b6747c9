"""The page of `audit`."""

from fractions import Fraction

from analyzer.errors import capitalized, counted
from analyzer.game.bets import ANTE_PLAY
from analyzer.game.cards import spell
from analyzer.game.paytable import label
from analyzer.questions.audit import Audit
from analyzer.questions.audit.causes import Cause
from analyzer.questions.audit.frequencies import LEVEL
from analyzer.questions.audit.returns import BetReturn
from analyzer.reading.log import BadRow
from analyzer.writing.document import (
    Block,
    Cell,
    Document,
    Heading,
    Number,
    Paragraph,
    Table,
    decimal,
    whole,
)
from analyzer.writing.pages.common import Data
from analyzer.writing.words import action_words, money

RARE = 0.0001  # a smaller p-value would be shown as zero


def audit_page(audit: Audit) -> Document:
    verdict = f"{capitalized(audit.verdict)}."
    blocks: list[Block] = [Heading(f"Audit against {audit.game.name}", 1), Paragraph(verdict)]
    blocks += _mispays(audit) if audit.mispaid_count else []
    blocks += _bad_rows("Impossible rounds", audit.impossible, audit.impossible_count)
    blocks += _bad_rows("Unreadable rows", audit.unreadable, audit.unreadable_count)
    blocks += [*_returns(audit), *_frequencies(audit)] if audit.rounds else []
    notes = [*audit.game.notes, *audit.notes]
    return Document(blocks, _data(audit) | {"notes": notes}, notes)


def _mispays(audit: Audit) -> list[Block]:
    owed = (
        f"Owed to players: {money(audit.owed_to_players)}. "
        f"Owed to the house: {money(audit.owed_to_house)}."
    )
    causes = [_cause_words(cause, audit.mispaid_count) for cause in audit.causes]
    if unexplained := audit.mispaid_count - sum(cause.rounds for cause in audit.causes):
        causes.append(f"No single change was found for {counted(unexplained, 'round')}.")
    rows: list[list[Cell]] = [
        [
            str(mispay.line),
            spell(mispay.round.player),
            spell(mispay.round.dealer or ()),
            action_words(audit.game, mispay.round.terms.action),
            whole(mispay.expected),
            whole(mispay.logged),
        ]
        for mispay in audit.mispaid
    ]
    table = Table(("Line", "Player", "Dealer", "Decision", "Expected", "Logged"), rows)
    return [
        Heading("Mispaid rounds"),
        *map(Paragraph, (owed, *causes)),
        *_listed(table, audit.mispaid_count),
    ]


def _cause_words(cause: Cause, mispaid: int) -> str:
    count = f"All {mispaid:,}" if cause.rounds == mispaid > 1 else f"{cause.rounds:,}"
    but = "" if cause.always else ", though other such rounds were paid rightly"
    fit = "fits" if cause.rounds == 1 else "fit"
    return f"{count} {fit} {cause.words}{but} (first on line {cause.first_line})."


def _bad_rows(title: str, rows: list[BadRow], count: int) -> list[Block]:
    table = Table(("Line", "Why"), [[str(row.line), row.reason] for row in rows])
    return [Heading(title), *_listed(table, count)] if count else []


def _listed(table: Table, count: int) -> list[Block]:
    more = Paragraph(f"{count - len(table.rows):,} more are not listed. Raise --limit to see them.")
    return [*([table] if table.rows else []), *([more] if count > len(table.rows) else [])]


def _returns(audit: Audit) -> list[Block]:
    rows: list[list[Cell]] = []
    for row in audit.returns:
        for basis, staked, (observed, expected, low, high) in _bases(row):
            title = f"{row.bet.title}, {basis}" if row.bet == ANTE_PLAY else row.bet.title
            rates = [Number(value, "rate", 2) for value in (observed, expected, low, high)]
            rows.append([title, whole(staked), *rates])
    words = (
        "What the cards dealt should have returned, before any cap and with mispays kept apart. "
        "Under best play the observed return falls between Low and High 95 times in 100, by the "
        "normal approximation, which is rough until the top pays have come up several times."
    )
    blocks: list[Block] = [
        Heading("Returns"),
        Paragraph(words),
        Table(("Bet", "Staked", "Observed", "Expected", "Low", "High"), rows),
    ]
    if audit.capped:
        blocks.append(Paragraph(f"The cap took off {money(audit.capped)}."))
    if audit.decisions:
        cost = decimal(audit.decision_cost, 2).text()
        mistakes = f"{audit.mistakes:,} of {counted(audit.decisions, 'decision')}"
        blocks.append(
            Paragraph(f"{mistakes} were worse than best play, at an expected cost of {cost}.")
        )
    return blocks


def _bases(row: BetReturn) -> list[tuple[str, Fraction, tuple[Fraction, Fraction, float, float]]]:
    """The return per first stake and, for the Ante, on turnover: observed, expected, low, high."""
    bases = [
        ("per Ante", row.staked, row.staked),
        ("on turnover", row.turnover, row.expected_turnover),
    ]
    return [
        (
            basis,
            staked,
            (1 + row.observed / staked, middle, float(middle) - half, float(middle) + half),
        )
        for basis, staked, usual in bases[: 1 + (row.bet == ANTE_PLAY)]
        for middle, half in [(1 + row.expected / usual, row.margin / float(usual))]
    ]


def _frequencies(audit: Audit) -> list[Block]:
    rows: list[list[Cell]] = [
        [
            f.holder.title(),
            label(f.category),
            whole(f.observed),
            decimal(f.expected, 1),
            decimal(f.p_value)._replace(words=f"<{RARE}" if f.p_value < RARE else None),
            "unusual" * f.unusual,
        ]
        for f in audit.frequencies
    ]
    words = (
        "The p-value is from the exact binomial, in floating point. With a fair deck, any row is "
        f"marked unusual in at most 1 audit in {round(1 / LEVEL)}."
    )
    return [
        Heading("Hands dealt"),
        Paragraph(words),
        Table(("Held by", "Hand", "Observed", "Expected", "p-value", ""), rows),
    ]


def _data(audit: Audit) -> Data:
    counts = ("ok", "rounds", "mispaid_count", "impossible_count", "unreadable_count")
    data: Data = {
        name: getattr(audit, name) for name in (*counts, "owed_to_players", "owed_to_house")
    }
    return data | {
        "mispaid": [
            {"line": m.line, "expected": m.expected, "logged": m.logged} for m in audit.mispaid
        ],
        "impossible": [{"line": row.line, "reason": row.reason} for row in audit.impossible],
        "unreadable": [{"line": row.line, "reason": row.reason} for row in audit.unreadable],
        "causes": [
            {"cause": c.words, "rounds": c.rounds, "first_line": c.first_line, "always": c.always}
            for c in audit.causes
        ],
        "returns": {
            row.bet.name: {
                key: {
                    "staked": staked,
                    **dict(zip(("observed", "expected", "low", "high"), rates, strict=True)),
                }
                for key, (_, staked, rates) in zip(
                    ("per_stake", "on_turnover"), _bases(row), strict=False
                )
            }
            for row in audit.returns
        },
        "capped": audit.capped,
        "decisions": {
            "count": audit.decisions,
            "mistakes": audit.mistakes,
            "cost": audit.decision_cost,
        },
        "frequencies": [frequency._asdict() for frequency in audit.frequencies],
    }

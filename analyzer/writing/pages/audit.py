"""The page of `audit`."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import groupby
from math import ceil, log10
from typing import NamedTuple

from analyzer.english import capitalized, counted, listing
from analyzer.game.bets import ANTE_PLAY
from analyzer.game.cards import spell
from analyzer.questions.audit import Audit
from analyzer.questions.audit.causes import Cause
from analyzer.questions.audit.frequencies import LEVEL
from analyzer.questions.audit.result import Mispay
from analyzer.questions.audit.returns import BetReturn
from analyzer.questions.audit.shuffle import ONE_IN
from analyzer.reading.log.columns import LABELS
from analyzer.reading.log.rows import BadRow, LoggedRound
from analyzer.words.hands import label
from analyzer.words.pays import action_words, money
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

FAR = 2  # half-widths of the 95% band, which is about four standard deviations
RARE = 0.0001  # a smaller p-value would be shown as zero
BASES = {"per_stake": "per Ante", "on_turnover": "on turnover"}
OF_A_CAUSE = ("rounds", "first_line", "always", "alternatives")


def audit_page(audit: Audit) -> Document:
    verdict = f"{capitalized(audit.verdict)}."
    blocks: list[Block] = [Heading(f"Audit against {audit.game.name}", 1), Paragraph(verdict)]
    if audit.deals < audit.rounds:
        blocks.append(
            Paragraph(
                f"They are the seats of {counted(audit.deals, 'deal')}, each with one dealer hand."
            )
        )
    blocks += _on_the_cards(audit)
    blocks += _mispays(audit) if audit.mispaid_count else []
    blocks += _bad_rows("Impossible rounds", audit.impossible, audit.impossible_count)
    blocks += _bad_rows("Unreadable rows", audit.unreadable, audit.unreadable_count)
    blocks += _unfair(audit) if audit.unfair else []
    blocks += [*_returns(audit), *_frequencies(audit)] if audit.rounds else []
    notes = [*audit.game.notes, *audit.notes]
    return Document(blocks, _data(audit) | {"notes": notes}, notes)


def _on_the_cards(audit: Audit) -> Iterator[Block]:
    """What the verdict leaves unsaid of them."""
    if audit.selected:
        yield Paragraph(
            "The log was given as a selection, so its cards were not tested for fairness."
        )
    elif audit.cases:
        cases = counted(audit.cases, "fixed test vector")
        yield Paragraph(
            f"The log has {cases}. They were not dealt, so are not tested for fairness."
        )
    elif not audit.unfair and (odd := _oddities(audit)):
        lead = "The cards are unusual, though not so rare as to fail the audit"
        yield Paragraph(f"{lead}: {listing(odd, 'and')}. See below.", warns=True)


def _unfair(audit: Audit) -> list[Block]:
    rows: list[list[Cell]] = [
        [capitalized(test), whole(observed), decimal(expected, 1), _under(chance)]
        for test, chance, observed, expected in audit.unfair
    ]
    words = (
        f"Fewer than 1 honest log in {ONE_IN:,} would be so far out in any test. If the rounds "
        "were picked out or made up, add --selected."
    )
    headers = ("Test", "Observed", "Expected", "Chance")
    return [Heading("Unfair deals"), Paragraph(words), Table(headers, rows)]


def _under(chance: float) -> str:
    return f"under 1e{ceil(log10(max(chance, 1e-99)))}"


def _oddities(audit: Audit) -> list[str]:
    odd = [
        f"the return of {row.bet.title} is far outside its band"
        for row in audit.returns
        if abs(row.observed - row.expected) > FAR * row.margin
    ]
    if count := sum(row.unusual for row in audit.frequencies):
        odd.append(f"{counted(count, 'kind')} of hand came too often or too seldom")
    return odd


def _mispays(audit: Audit) -> list[Block]:
    owed = (
        f"Owed to players: {money(audit.owed_to_players)}. "
        f"Owed to the house: {money(audit.owed_to_house)}."
    )
    mispays = audit.mispaid
    columns: dict[str, list[Cell]] = {
        **_places([m.round for m in mispays]),
        "Player": [spell(m.round.player) for m in mispays],
        "Dealer": [spell(m.round.dealer or ()) for m in mispays],
        "Decision": [action_words(audit.game, m.round.action) for m in mispays],
        "Expected": [whole(m.expected) for m in mispays],
        "Logged": [whole(m.logged) for m in mispays],
    }
    if any(m.bets for m in mispays):
        columns["Bet"] = [", ".join(m.bets) for m in mispays]
    listed = sum(1 for _ in groupby(m.round for m in mispays))
    return [
        Heading("Mispaid rounds"),
        *map(Paragraph, (owed, *_explanations(audit))),
        *_listed(columns, audit.mispaid_count - listed),
    ]


def _explanations(audit: Audit) -> Iterator[str]:
    if audit.examined < audit.mispaid_count:
        yield f"Causes were sought for the first {audit.examined:,}."
    yield from (_cause_words(cause, audit.examined) for cause in audit.causes)
    if unexplained := audit.examined - sum(cause.rounds for cause in audit.causes):
        said = f"No single change was found for {counted(unexplained, 'round')}."
        traits = [
            words + (f" (in {rounds:,})" if rounds < unexplained else "")
            for words, rounds in audit.in_common
        ]
        yield f"{said} What they have in common: {'; '.join(traits)}." if traits else said


def _cause_words(cause: Cause, mispaid: int) -> str:
    count = f"All {mispaid:,}" if cause.rounds == mispaid > 1 else f"{cause.rounds:,}"
    fit = "fits" if cause.rounds == 1 else "fit"
    words = f"{count} {fit} {cause.words} (first on line {cause.first_line})."
    if cause.alternatives:
        words += f" The log cannot tell that from {listing(cause.alternatives)}."
    return words


def _bad_rows(title: str, rows: list[BadRow], count: int) -> list[Block]:
    columns = _places(rows)
    columns["Why"] = [row.reason for row in rows]
    return [Heading(title), *_listed(columns, count - len(rows))] if count else []


def _places(rows: Sequence[BadRow | LoggedRound]) -> dict[str, list[Cell]]:
    """The columns that say where in the log each row is."""
    names = (name for name in LABELS if any(name in row.labels for row in rows))
    labels: dict[str, list[Cell]] = {
        n.title(): [row.labels.get(n, "") for row in rows] for n in names
    }
    return {"Line": [str(row.line) for row in rows], **labels}


def _listed(columns: dict[str, list[Cell]], more: int) -> Iterator[Block]:
    def table(names: list[str]) -> Table:
        return Table(names, [*zip(*(columns[name] for name in names), strict=True)])

    if columns["Line"]:
        # Programs find a column of CSV by its place, so those that not every log has come last.
        in_csv = sorted(columns, key=lambda name: name.lower() in LABELS)
        yield table(list(columns))._replace(data=[table(in_csv)])
    if more:
        yield Paragraph(f"{more:,} more are not listed. Raise --limit to see them.")


def _returns(audit: Audit) -> list[Block]:
    rows: list[list[Cell]] = []
    for row in audit.returns:
        for key, basis in _bases(row).items():
            rates = basis.observed, basis.expected, basis.low, basis.high
            title = f"{row.bet.title}, {BASES[key]}" if row.bet == ANTE_PLAY else row.bet.title
            rows.append([title, whole(basis.staked), *(Number(one, "rate", 2) for one in rates)])
    words = (
        "What the cards dealt should have returned, before any cap and with mispays kept apart. "
        "Under best play the observed return falls between Low and High 95 times in 100, by the "
        "normal approximation, which is rough until the top pays have come up several times."
    )
    if audit.deals < audit.rounds:
        words += " Seats that share a dealer hand are taken to move together."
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


class _Basis(NamedTuple):
    """A bet's return on one sum of money, and the band that it is expected in."""

    staked: Fraction
    observed: Fraction
    expected: Fraction
    low: float
    high: float


def _bases(row: BetReturn) -> dict[str, _Basis]:
    def basis(staked: Fraction, expected_stake: Fraction) -> _Basis:
        middle, half = 1 + row.expected / expected_stake, row.margin / float(expected_stake)
        return _Basis(staked, 1 + row.observed / staked, middle, middle - half, middle + half)

    bases = {"per_stake": basis(row.staked, row.staked)}
    if row.bet == ANTE_PLAY:
        bases["on_turnover"] = basis(row.turnover, row.expected_turnover)
    return bases


def _frequencies(audit: Audit) -> list[Block]:
    rows: list[list[Cell]] = [
        [
            f.holder.title(),
            label(f.category),
            whole(f.observed),
            decimal(f.expected, 1),
            decimal(f.p_value)._replace(words=f"<{RARE}" if f.p_value < RARE else None),
            "unusual" if f.unusual else "",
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


def _mispay_data(mispay: Mispay) -> Data:
    amounts = {"line": mispay.line, "expected": mispay.expected, "logged": mispay.logged}
    bets = {"bet": mispay.bet, "bets": list(mispay.bets)} if mispay.bets else {}
    return {**amounts, **bets, **mispay.round.labels}


def _bad_row_data(row: BadRow) -> Data:
    return {"line": row.line, "reason": row.reason, **row.labels}


def _data(audit: Audit) -> Data:
    counts = ("ok", "rounds", "deals", "mispaid_count", "impossible_count", "unreadable_count")
    data: Data = {
        name: getattr(audit, name) for name in (*counts, "owed_to_players", "owed_to_house")
    }
    return data | {
        "mispaid": [_mispay_data(mispay) for mispay in audit.mispaid],
        "impossible": [_bad_row_data(row) for row in audit.impossible],
        "unreadable": [_bad_row_data(row) for row in audit.unreadable],
        "causes": [
            {"cause": c.words, **{key: getattr(c, key) for key in OF_A_CAUSE}} for c in audit.causes
        ],
        "examined": audit.examined,
        "in_common": [{"trait": words, "rounds": rounds} for words, rounds in audit.in_common],
        "returns": {
            row.bet.name: {key: basis._asdict() for key, basis in _bases(row).items()}
            for row in audit.returns
        },
        "unfair": [{"test": one.test, "chance": one.chance} for one in audit.unfair],
        "capped": audit.capped,
        "decisions": {
            "count": audit.decisions,
            "mistakes": audit.mistakes,
            "cost": audit.decision_cost,
        },
        "frequencies": [frequency._asdict() for frequency in audit.frequencies],
    }

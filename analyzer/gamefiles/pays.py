"""Pays and shorthands."""

import re
from collections.abc import Iterable, Sequence
from fractions import Fraction

from analyzer.english import key_of, listing
from analyzer.errors import InputError, at, field, quote, unknown
from analyzer.exact import (
    DASHES,
    TYPED,
    Numeral,
    as_text,
    parse_number,
    parse_rate,
    without_currency,
)
from analyzer.game.conditions import READY_LINES
from analyzer.game.model import Game
from analyzer.game.paytable import (
    ANTE_PLAY,
    ENVY,
    LOSE,
    PAIR_PLUS,
    SIX_CARD_BONUS,
    Pay,
    Paytable,
    Section,
    bet_of,
)
from analyzer.game.ranking import BEST_FIVE, POKER
from analyzer.game.words import lower_label
from analyzer.gamefiles.names import SECTION_NAMES, check_bonus_is_meant, section_named
from analyzer.output.document import Data

NO_PAY = ("none", "lose", "loses", *DASHES)
BY_COUNT = {3: ANTE_PLAY, 5: PAIR_PLUS, 6: PAIR_PLUS, 7: SIX_CARD_BONUS}


def parse_pay(value: object, section: Section, decimal: str | None = TYPED) -> Pay:
    """One pay of a table.

    >>> print(parse_pay("3 to 2", PAIR_PLUS.section), parse_pay("10% jackpot", PAIR_PLUS.section))
    1.5 to 1 10% jackpot
    """
    text = as_text(value)
    pay = _parse(text, decimal)
    if pay.for_one and not section.staked:
        raise InputError(
            f'{quote(text)}: the Ante Bonus has no stake to return, so it cannot pay "for 1". '
            f'Write "to 1".'
        )
    if section == ENVY:
        if not re.fullmatch(r"[\d.,'’\s_]+", without_currency(text)):
            raise InputError(f'{quote(text)}: an envy pay is a sum of money, such as "$100".')
        return pay._replace(kind="prize")
    return pay


def _parse(text: str, decimal: str | None) -> Pay:
    if isinstance(text, Numeral) or len(text) > 100:
        return Pay(parse_number(text, decimal))
    words = " ".join(text.lower().split())
    if words in ("push", "even money", "evens"):
        return Pay(Fraction(0 if words == "push" else 1))
    if share := re.fullmatch(r"(?:(.+?) ?% ?(?:of )?(?:the )?)?jackpot", words):
        part = parse_number(share[1] or "100") / 100
        if not 0 < part <= 1:
            raise InputError(f"{quote(text)}: a share of the jackpot is above 0% and at most 100%.")
        return Pay(part, "jackpot")
    if (amount := without_currency(text)) != text:
        sign = next((sign for sign in "€£¥₹" if sign in text), "€" if "eur" in words else "$")
        return Pay(parse_number(amount, decimal), "prize", currency=sign)
    if odds := re.fullmatch(rf"(.*?\d)[ -]?(to|for|[:/{DASHES}])[ -]?(\d.*)", words):
        won, staked = parse_number(odds[1], decimal), parse_number(odds[3], decimal)
        for_one = odds[2] == "for"
        if not staked or (for_one and won < staked):
            raise InputError(f'{quote(text)} is no pay. Write one such as "40 to 1".')
        return Pay(parse_number(won / staked) - for_one, for_one=for_one)
    if words.endswith("%") or not re.search(r"\d|inf|nan", words):
        raise InputError(
            f'{quote(text)} is not a pay. Write 40, "40 to 1", "41 for 1", "$500" or "10% jackpot".'
        )
    return Pay(parse_number(words.removesuffix("x").strip(), decimal))


def with_pay(game: Game, section: Section, pays: Paytable, name: str, value: object) -> Paytable:
    """The table with one line set, or taken out by "none"."""
    line, word = line_named(game, section, name), as_text(value).lower()
    if word in ("lose", "loses") and line in section.falls_to:
        raise InputError(
            f"a {lower_label(line)} cannot lose on its own: it falls to "
            f'{section.falls_to[line]}. Write "none" or leave the line out.'
        )
    if word in ("lose", "loses") and line not in section.tried:  # it bars the lines after it
        pay = LOSE if section.staked and section != ENVY else parse_pay(0, section)
    elif word == "-1" and line not in section.tried:
        raise InputError('-1 is negative. Write "lose" for a line that loses the stake.')
    elif loss := re.fullmatch(rf"[{DASHES}](\d*[.,/]\d+)|loses? (.+)", word):
        pay = _partial_loss(section, word, loss[1] or loss[2])
    elif word in NO_PAY:
        return {kept: pay for kept, pay in pays.items() if kept != line}
    else:
        pay = parse_pay(value, section)
    return section.in_order({**pays, line: pay})


def _partial_loss(section: Section, text: str, share: str) -> Pay:
    """Such as -0.5, or "lose 50%"."""
    lost = parse_rate(share) if share.endswith("%") else parse_number(share)
    if not 0 <= lost < 1:
        raise InputError(f'{quote(text)} is no part of a stake. Write one such as -0.5, or "lose".')
    if not section.staked or section == ENVY:
        raise InputError(f"{section.title} has no stake of its own to lose. Use 0 or more.")
    return Pay(-lost)


def line_named(game: Game, section: Section, name: str) -> str:
    line = key_of(name)
    if section in game.wager_sections:  # whose lines may be told apart as blind.flush
        line = line.removeprefix(f"{section.key}.")
    if (own := line.replace("colour", "color")) in section.tried:
        return own
    # Beside a flush of six cards, a pair would be taken for one among the six.
    ready = [n for n in READY_LINES if not (bet_of(section).pooled and n in POKER)]
    if line in game.lines or line in ready:
        return line
    known = [*game.lines, *(section.lines or ready)]
    error = unknown(f"{section.title} line", name, known)
    example = f', as in {line} = "both.{line}"' if line in BEST_FIVE else ""
    raise InputError(f"{error} Any other line must be defined in {field('[lines]')}{example}.")


def looks_like_shorthand(text: str) -> bool:
    if len(text) > 1000 or "\n" in text or not re.search(rf"[:{DASHES}]", text):
        return False
    numbers = rf"(?:none|[\d.,$€£]+)(?: ?[{DASHES}] ?(?:none|[\d.,/$€£]*))+"
    return bool(re.fullmatch(rf"{numbers}|\w[\w -]+:(?!//)[^\\]*", text, re.IGNORECASE))


def is_only_a_shorthand(text: str) -> bool:
    """Whether text that might also be a paste is `section:pays` and no more."""
    name, colon, body = text[:1000].partition(":")
    if not (colon and key_of(name) in SECTION_NAMES and looks_like_shorthand(text)):
        return False
    other_words = re.sub(r"(?i)\b(?:to|for|jackpot|none|push)\b", "", body)
    return "=" in body or not re.search(r"[A-Za-z]{2}", other_words)


def parse_shorthand(text: str, game: Game | None = None) -> tuple[Section, Paytable]:
    """One table: `40-30-6-4-1`, `prime:4-3` or `progressive:mini_royal=jackpot,straight=6`.

    It may name the lines, bets and wagers of a `game`.
    """
    (name, colon, body), game = text.strip().partition(":"), game or Game()
    with at(quote(text)):
        if not colon:
            values = re.split(f"[{DASHES}]", name)
            section, table = _from_values(None, values)
            if rises(values):
                raise InputError(
                    f"it rises, but the best hand comes first. Write {'-'.join(values[::-1])}, or "
                    f"{section.name}:{name} if you mean it as it is."
                )
            return section, table
        section = section_named(name, game)
        if body.strip().lower() in ("", "none"):
            return section, {}
        if "=" in body:
            items = re.split(r",(?=[^=,]*[A-Za-z][^=,]*=)", body)
            pays = _from_names(game, section, [item.partition("=")[::2] for item in items])
            check_bonus_is_meant(game, name, section, pays)
            return section, pays
        values = re.split(f"[{DASHES}]", body)
        if section.tried:
            return _from_values(section, values)
        if len(values) != len(lines := game.paytables[section.name]):
            raise InputError(f"{section.title} takes a pay for each of {listing(lines, 'and')}.")
        return section, _from_names(game, section, zip(lines, values, strict=True))


def _from_names(game: Game, section: Section, items: Iterable[tuple[str, str]]) -> Paytable:
    pays: Paytable = {}
    for line, value in items:
        if line_named(game, section, line) in pays:
            raise InputError(f"{line.strip()} is given twice. Keep one.")
        pays = with_pay(game, section, pays, line, value)
    return pays


def rises(values: Sequence[str]) -> bool:
    """Whether a row of pays seems to start with the worst hand."""
    try:
        return parse_number(values[0].split()[0]) < parse_number(values[-1].split()[0])
    except InputError:  # a prize, or "none"
        return False


def _from_values(section: Section | None, values: list[str]) -> tuple[Section, Paytable]:
    """The table that a row of pays, best hand first, stands for."""
    if not all(value.strip() for value in values):
        raise InputError("a pay is missing or negative. Put one dash between pays, as in 5-4-1.")
    if section is None:
        if len(values) not in BY_COUNT:
            raise InputError(
                f"{len(values)} numbers name no bet: 3 are an Ante Bonus, 5 or 6 Pair Plus, and 7 "
                "a 6 Card Bonus. Put the section first, as in prime:4-3 or ante_bonus:50-5-4-1."
            )
        section = BY_COUNT[len(values)].section
    lines = section.shorthand_lines
    if not len(section.usual) <= len(values) <= len(lines):
        counts = [str(n) for n in range(len(section.usual), len(lines) + 1)]
        raise InputError(
            f"{section.title} takes {listing(counts)} pays, not {len(values)}. Or name the lines, "
            f"as in {section.name}:{section.usual[0]}=40,{section.usual[1]}=30."
        )
    return section, {
        line: parse_pay(value, section)
        for line, value in zip(lines[-len(values) :], values, strict=True)
        if value.strip().lower() != "none"
    }


def pay_text(pay: Pay) -> str:
    """As one would type it: a bare number, where that says it all."""
    is_number = (
        pay.kind == "odds" and not pay.for_one and pay.brief.lstrip("-").replace(".", "").isdigit()
    )
    return pay.brief if is_number else str(pay)


def pays_data(pays: Paytable) -> Data:
    """Net odds under `pays`. Under `prizes`, money or a share of the jackpot."""
    return {
        "pays": {line: pay.amount for line, pay in pays.items() if pay.kind == "odds"},
        "prizes": {
            line: {"amount" if pay.kind == "prize" else "jackpot_share": pay.amount}
            for line, pay in pays.items()
            if pay.kind != "odds"
        },
    }

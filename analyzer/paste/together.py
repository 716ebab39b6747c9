"""The rules of a source, taken together. One sentence can change or contradict another."""

from collections.abc import Iterator
from itertools import combinations

from analyzer.game.keys import HOUSE_RULES
from analyzer.game.model import Quote, StatedRule
from analyzer.game.ranking import POKER
from analyzer.gamefiles.remarks import WILD_JOKERS
from analyzer.paste.rules import (
    GRAMMAR,
    ORDER,
    QUALIFIER,
    RANKED,
    is_in_order,
    pattern_of,
    words_of,
)

# What some rules of `grammar.toml` are about.
LOW_QUALIFIER, JOKERS = "a low qualifier", "the jokers in the deck"
USUAL_ORDER = POKER[::-1]
MOST_SWAPS = 2  # a list that is further from the usual order may run upward, or be in no order
_IMPLIED = [(pattern_of(rule["has"]), rule) for rule in GRAMMAR["implied"]]


def taken_together(stated: list[StatedRule], used: list[Quote]) -> list[StatedRule]:
    """The first statement of each rule. One that is left in doubt has no setting.

    `used` has all the sentences that the grammar understood, whether they state a rule or not.
    """
    keys = dict(rule.setting for rule in stated if rule.setting)
    is_low = any(rule.setting == ("rules.low_wins", "true") for rule in stated)
    folds = [quote.line for quote in used if "fold" in words_of(quote.text).split()]
    found = [*_of_the_order(stated, is_low), *_implied(used, keys, is_low)]
    for rule in (rule for rule in stated if not (rule.setting and rule.setting[0] == RANKED)):
        if rule.what == WILD_JOKERS and keys.get("rules.jokers", "0") != "0":
            continue  # it says no more than the number of jokers does
        is_clear = not _is_in_doubt(rule, keys, is_low, min(folds, default=rule.quote.line))
        what = QUALIFIER if rule.what == LOW_QUALIFIER else rule.what
        found.append(StatedRule(rule.quote, what, rule.setting if is_clear else None))
    firsts: dict[object, StatedRule] = {}
    for rule in sorted(found, key=lambda rule: rule.quote.line):
        firsts.setdefault(rule.setting or rule.what, rule)
    return list(firsts.values())


def _is_in_doubt(rule: StatedRule, keys: dict[str, str], is_low: bool, first_fold: int) -> bool:
    (key, value), words = rule.setting or ("", ""), words_of(rule.quote.text).split()
    if key == "rules.qualifier" and value != "none":  # "or better" and "or lower" each fit one game
        return is_low != (rule.what == LOW_QUALIFIER)
    if key == "rules.ace_low" and "wheel" in words:  # a deck without these has no A-2-3
        return not {"deuces", "threes"}.isdisjoint(keys.get("rules.stripped", "").split(","))
    if key.startswith("rules.sees") and "dealt" not in words:  # it may be shown after the decision
        return first_fold < rule.quote.line
    return rule.what == JOKERS and keys.get("rules.decks", "1") != "1"  # in each deck, or in all?


def _implied(used: list[Quote], keys: dict[str, str], is_low: bool) -> Iterator[StatedRule]:
    for quote in used:
        words = words_of(quote.text)
        for pattern, rule in _IMPLIED:
            key, _, value = rule.get("setting", "").partition("=")
            applies = (is_low or not rule.get("if_low")) and not (
                rule.get("gives_way") and key in keys
            )
            if applies and pattern.search(words):
                yield StatedRule(quote, rule["about"], (key, value) if key else None)


def _of_the_order(stated: list[StatedRule], is_low: bool) -> Iterator[StatedRule]:
    lists = {
        rule: rule.setting[1].split(",")
        for rule in stated
        if rule.setting and rule.setting[0] == RANKED
    }
    is_brag = any(rule.setting == ("rules.ranking", "brag") for rule in stated)
    top_two = ["three_of_a_kind", "straight_flush"]
    order = _order_with([*lists.values(), *([top_two] if is_brag else [])])
    named = (n for n in ("poker", "teen_patti") if order == HOUSE_RULES["ranking"].choices[n].order)
    name = next(named, None)
    for (quote, *_), hands in lists.items():
        if is_low or not order:  # in a low game, "beats" and "best" may mean higher or lower
            yield StatedRule(quote, ORDER, None)
            continue
        yield StatedRule(quote, ORDER, ("rules.order", "none" if name else ",".join(order)))
        if name and set(top_two) <= set(hands):
            yield StatedRule(quote, ORDER, ("rules.ranking", name))


def _order_with(lists: list[list[str]]) -> list[str] | None:
    """The usual order, changed to agree with all these lists, if they leave no doubt how.

    "A flush beats a straight" swaps two neighbours. "A pair beats a straight" does not say where
    the flush goes.
    """
    order = list(USUAL_ORDER)
    for hands in (hands for hands in lists if not is_in_order(hands, USUAL_ORDER)):
        places = sorted(map(order.index, hands))
        if places != list(range(places[0], places[0] + len(hands))):
            return None
        order[places[0] : places[-1] + 1] = hands
    swaps = sum(not is_in_order([*two], USUAL_ORDER) for two in combinations(order, 2))
    return (
        order if swaps <= MOST_SWAPS and all(is_in_order(hands, order) for hands in lists) else None
    )

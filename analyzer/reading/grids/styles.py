"""Which elements a page's own attributes and styles hide, or strike through."""

import re
from collections.abc import Iterator
from itertools import groupby
from typing import Any, NamedTuple

import tinycss2
from selectolax.lexbor import LexborHTMLParser, LexborNode, SelectolaxError

from analyzer.errors import InputError

HIDDEN = "[hidden], dialog:not([open]), del, s, strike"
MAX_SELECTORS = 2000  # each is one more pass over the page
_HIDING = {
    "display": "none",
    "visibility": "hidden|collapse",
    "opacity": "0",
    "font-size": "0[a-z%]*",
    "text-decoration": ".*line-through.*",
    "text-decoration-line": ".*line-through.*",
}
_INLINE = (1, 0, 0)  # the weight of a style attribute, above that of any selector


class Style(NamedTuple):
    selector: str
    settings: dict[str, bool]  # each property that can hide, and whether it does


def hidden_in(tree: LexborHTMLParser) -> set[int]:
    """For each element and property, the weightiest style wins, and then the last."""
    styles = [(_INLINE, n, _settings(n.attributes["style"] or "")) for n in tree.css("[style]")]
    for selector, settings in _bearing_rules(tree):
        weight = (0, selector.count("#"), len(re.findall(r"[.\[:]", selector)))
        styles += [(weight, node, settings) for node in _selected(tree, selector)]
    styles.sort(key=lambda style: style[0])
    hides = {(node.mem_id, name): v for _, node, settings in styles for name, v in settings.items()}
    hidden = {element for (element, _), is_hiding in hides.items() if is_hiding}
    return hidden | {node.mem_id for node in tree.css(HIDDEN)}


def _bearing_rules(tree: LexborHTMLParser) -> list[Style]:
    """The rules that hide, and those that may undo one because they share a class or an id."""
    sheets = (sheet.text() for sheet in tree.css("style:not([media=print])"))
    rules = list(_rules(tinycss2.parse_stylesheet("\n".join(sheets))))
    hiding = _limited([rule for rule in rules if any(rule.settings.values())])
    marks = (node.attributes for rule in hiding for node in _selected(tree, rule.selector))
    names = {name for mark in marks for name in f"{mark.get('class')} {mark.get('id')}".split()}

    def bears(rule: Style) -> bool:
        named = re.findall(r"[.#]([\w-]+)", rule.selector)
        return any(rule.settings.values()) or not names.isdisjoint(named)

    return _limited(list(filter(bears, rules)))


def _limited(rules: list[Style]) -> list[Style]:
    if len(rules) > MAX_SELECTORS:
        raise InputError(f"over {MAX_SELECTORS:,} of its styles hide text. Paste its text instead.")
    return rules


def _selected(tree: LexborHTMLParser, selector: str) -> list[LexborNode]:
    try:
        return tree.css(selector)
    except SelectolaxError:  # such as ::before, which is no part of the text
        return []


def _rules(sheet: list[Any], always: bool = True) -> Iterator[Style]:
    """What shows on some screens is seen, so a rule for some screens can only show."""
    for rule in sheet:
        if rule.type == "qualified-rule" and (settings := _settings(rule.content)):
            for is_comma, selector in groupby(rule.prelude, lambda token: token == ","):
                if not is_comma and (always or not any(settings.values())):
                    yield Style(tinycss2.serialize(selector), settings)
        elif always and rule.type == "at-rule" and rule.lower_at_keyword == "media":
            is_for_screens = "print" not in tinycss2.serialize(rule.prelude) and rule.content
            yield from _rules(
                tinycss2.parse_rule_list(rule.content) if is_for_screens else [], False
            )


def _settings(block: Any) -> dict[str, bool]:
    declarations = (d for d in tinycss2.parse_blocks_contents(block) if d.type == "declaration")
    values = {d.lower_name: tinycss2.serialize(d.value).strip().lower() for d in declarations}
    if any(name.startswith(("animation", "transition")) for name in values):
        values.pop("opacity", None)  # it only waits to fade in
    return {n: bool(re.fullmatch(_HIDING[n], v)) for n, v in values.items() if n in _HIDING}

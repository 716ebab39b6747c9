"""Whether a sentence could matter to the game, and the rules that it states."""

import re
from collections.abc import Container, Iterable, Iterator, Sequence
from functools import cache, lru_cache
from itertools import pairwise
from typing import NamedTuple

from analyzer.errors import InputError
from analyzer.game.keys import KEYS
from analyzer.game.model import Game
from analyzer.game.ranking import BEST_FIVE, POKER
from analyzer.gamefiles.settings import with_keys, with_setting
from analyzer.paste.lexer import LOSERS, expanded, fold, phrases_in, read_toml
from analyzer.paste.terms import Kind, Term

# Whether some words could matter to the game. `topics.toml` has the lists.

_TOPICS = read_toml(__package__, "topics.toml")
_STAND_INS = {Kind.HAND: "_hand", Kind.FIGURE: "_figure", Kind.RATE: "_value"}
_STAND_INS |= dict.fromkeys((Kind.ODDS, Kind.NUMBER, Kind.MONEY), "_pay")
_COUNT = r"(?:\d{1,3}|one|two|three|four|five|six|seven|eight|nine|ten|twenty|(?:a )?hundred)"
_PROPORTION = re.compile(rf"\b{_COUNT} (?:\w+ )?(?:out of|in) (?:every )?{_COUNT}\b")
_ABBREVIATED = re.compile(r"(?i)[1-8]d\b|(?:10|[2-9]|([jqka])\1?)s?\+")  # "6D" or "JJ+"


def _any_of(*lists: str, ending: str = "") -> re.Pattern[str]:
    phrases = sorted({p for text in lists for p in phrases_in(text)}, key=len, reverse=True)
    return re.compile(rf"\b(?:{'|'.join(phrases)}){ending}\b")


_ENDING = "(?:e?s|e?d|ing|e?rs?)?"
TOPIC = _any_of(*_TOPICS["topics"].values(), ending=_ENDING)
OF_THE_CARDS = _any_of(_TOPICS["topics"]["cards"], ending=_ENDING)
OF_THE_SHOWDOWN = _any_of(_TOPICS["topics"]["showdown"], ending=_ENDING)
NAME = _any_of(_TOPICS["lists"]["names"], ending=r"(?=(?: \w+)? (?:casino|hotel|resort)\b)")
SHORTCUTS = {floor: _any_of(text) for floor, text in _TOPICS["shortcuts"].items()}


@cache
def listed(*names: str) -> re.Pattern[str]:
    """Any phrase of these lists."""
    return _any_of(*(_TOPICS["lists"][name] for name in names))


def words(terms: Iterable[Term], understood: Container[int] = ()) -> str:
    """The words in lower case, with a stand-in for each term whose place is `understood`."""
    said = (_stand_in(term) if term.at in understood else fold(term.text) for term in terms)
    return " ".join(re.findall(r"\w+", " ".join(said)))


def _stand_in(term: Term) -> str:
    if term.kind is Kind.BET:
        return "_ante" if term.meaning.startswith("ante") else "_bet"
    return _STAND_INS.get(term.kind, "_term")


def could_matter(text: str, terms: Iterable[Term]) -> bool:
    """Whether `text` has a topic word, or one of these terms is a hand, a bet or odds."""
    return bool(TOPIC.search(text) or _PROPORTION.search(text)) or any(map(_could_matter, terms))


def _could_matter(term: Term) -> bool:
    text = term.meaning
    if _ABBREVIATED.match(term.row.cells[term.cell], term.start):
        return True
    match term.kind:
        case Kind.ODDS:  # and not "24/7", a telephone number or opening hours
            after = term.row.cells[term.cell][term.end : term.end + 4]
            return not re.search(r"^24 to 7$|\d{3}$", text) and not re.match(
                r"(?i) ?[ap]\.?m", after
            )
        case Kind.SHORTHAND:
            return not re.search(r"\d{3}$", text)
        case Kind.NUMBER:
            return bool(re.fullmatch(r"\W?\d{1,3}[.,](?:\d\d?|\d{4,})", text))
        case Kind.MONEY:  # a sum of thousands may be a cap or a prize
            return len(re.sub(r"[.,]\d\d$|\D", "", text)) > 3
        case Kind.RATE:
            after = term.row.cells[term.cell][term.end : term.end + 20].strip().lower()
            return not listed("offers").match(after)
        case Kind.HAND:  # and not "Casino Royal", or "other"
            return text not in LOSERS and (not term.text.istitle() or " " in term.text)
        case Kind.BET:
            return text != "prime"  # which is a topic word, unless it is prime rib
    return term.kind in (Kind.CARDS, Kind.FOR_ONE) or text in "♠♤♦♢♥♡♣♧"


def is_english(terms: list[Term]) -> bool:
    """Topic words are English, so text in any other language could say anything.

    A few words may be missing from the dictionary: a name or two, or one slip in a long sentence.
    """
    said = [(word, term) for term in terms for word in re.findall(r"[^\W\d_]{2,}", term.text)]
    if any(max(fold(letter)) > "ɏ" for term in terms for letter in term.text if letter.isalpha()):
        return False  # it is not in Latin letters
    foreign = {t for t in terms if t.decimal and not listed("english").fullmatch(fold(t.text))}
    strange = [word for word, term in said if term in foreign or not _in_dictionary(fold(word))]
    if not strange:
        return True
    known = sum(len(word) > 2 for word, _ in said) - sum(len(word) > 2 for word in strange)
    if all(word[0].isupper() for word, _ in said if len(word) > 3):  # capitals mark no names here
        is_a_name = len(strange) == 1 and (len(said) == 1 or terms[-1].kind is not Kind.STOP)
        return (is_a_name and not foreign) or 3 * len(strange) <= known
    is_name = [word[0].isupper() and word != said[0][0] for word in strange]
    return sum(1 if name else 4 for name in is_name) <= known


def _in_dictionary(word: str) -> bool:
    return word in _dictionary() or bool(listed("english").fullmatch(word))


@cache
def _dictionary() -> Container[str]:
    from spellchecker import SpellChecker

    return frozenset(SpellChecker(language="en").word_frequency.keys())


# The rules that a sentence states, if all of it is understood. `grammar.toml` has the wordings.

LONGEST = 400  # characters; no sentence of the grammar is longer
MOST_CLAUSES = 8


Rule = tuple[str, tuple[str, str] | None]  # what it is about, and the key and value that apply it

GRAMMAR = read_toml(__package__, "grammar.toml")
_SAME = {phrase: word for word, text in GRAMMAR["same"].items() for phrase in phrases_in(text)}
_SAME |= dict.fromkeys(phrases_in(GRAMMAR["dropped"]), "")
_PHRASE = re.compile(rf"(?<!\S)(?:{'|'.join(sorted(_SAME, key=len, reverse=True))})(?!\S)")
_SPELLINGS = (
    (r"\bA[-/ ](?=[KQJ]\b|2[-/ ]3)|\bA-(?=\w)|(?<=3-2-)A\b", "ace "),  # and not the article
    (r"(?i)(?<![\d.,])1 ?[:/–-] ?1(?![.,]?\d)", " 1 to 1 "),
    (r"(?i)\bcan(?:no|')t\b", "can not"),
    (r"(?i)\ba (?=joker\b)", "1 "),
    (r"(?i)n't\b", " not"),
    (r"(?<=\d),(?=\d{3}\b)", ""),
    (r"(?i)and/ ?or", "and or"),
    (r"&|(?<=[A-Za-z]{3}) ?/ ?(?=[A-Za-z])", " and "),
    (r">", " beats "),
    (r"(?:[,;:()=|•·▪●→–—]|\s-\s)[\s,;:()=|•·▪●→–—]*", " , "),
    (r"[-'\"“”*$€£!]|\.(?!\d)|^\W+", " "),
)
_SYNTAX = {"[": "(?:", "]": ")?", "(": "(?:", "{": "(", "}": ")", ",": "(?:, )?", "#": r"\d+ "}
_VALUES = {"ace": "A", "king": "K", "queen": "Q", "jack": "J", "10": "T"}
_WAGERS = {"<both>": ("ante", "play"), "ante": ("ante",), "play": ("play",)}
_WAGERS |= {"pair_plus": ("pair_plus",), "ante and [any] pair_plus": ("ante", "pair_plus")}
_UNSETTLED = re.compile(r"[?☐]|\[ \]")  # a question, or a box that is not ticked
_TIES = {"win": "player", "push": "push", "lose": "dealer"}


class Clause(NamedTuple):
    """A rule that stands alone, a case ("if you fold"), or an outcome ("the Ante pushes")."""

    kind: str  # "R", "C" or "O"
    name: str  # what a rule is about, or the key of a case or an outcome
    pattern: re.Pattern[str]
    setting: str = ""
    wagers: tuple[str, ...] = ()  # of an outcome; none for the hand as a whole


class Statement(NamedTuple):
    rules: list[Rule]
    case: str = ""  # that the next sentence may still be about
    is_lead_in: bool = False  # it is only a case, and the outcomes are yet to come


def pattern_of(wording: str) -> re.Pattern[str]:
    """Every word of a pattern, and of a sentence, ends in a space."""
    pieces = re.findall(r"[\w%]+|\S", expanded(wording, GRAMMAR["parts"]).replace("(?:", "("))
    spelt = (_SYNTAX.get(piece, piece if piece in "|)+" else f"{piece} ") for piece in pieces)
    return re.compile("".join(spelt))


def _clauses() -> Iterator[Clause]:
    for rule in GRAMMAR["rule"]:
        yield Clause(
            "R", rule.get("about", ""), pattern_of(rule["worded"]), rule.get("setting", "")
        )
    for case, worded in GRAMMAR["cases"].items():
        yield Clause("C", case, pattern_of(f"[<if>] ({worded})"), "rules.qualifier={}")
    for outcome, worded in GRAMMAR["outcomes"].items():
        for said, wagers in _WAGERS.items():
            yield Clause("O", outcome, pattern_of(worded.replace("@", f"({said})")), "", wagers)
    for outcome, worded in GRAMMAR["outcomes_of_the_hand"].items():
        yield Clause("O", outcome, pattern_of(worded))


_CLAUSES = list(_clauses())
_JOINT, _IF = pattern_of(", [and|but|while]"), pattern_of("<if>|in|on|against")
Parse = list[tuple[Clause, re.Match[str]]]


def words_of(sentence: str) -> str:
    """
    >>> words_of("If the banker doesn't qualify, your Ante wager pays 1:1.")
    'if dealer does not qualify , ante pay evens '
    """
    for spelling, plain in _SPELLINGS:
        sentence = re.sub(spelling, plain, sentence)
    spaced = " ".join(re.findall(r"[\d.]+|[^\W\d]+|\S", fold(sentence)))
    words = _PHRASE.sub(lambda phrase: _SAME[phrase[0]], spaced).strip(" ,").split()
    return "".join(f"{word} " for word in words)


@lru_cache(maxsize=4096)
def meaning_of(sentence: str, case: str = "") -> Statement | None:
    """`case` is the one in which outcomes happen, if the sentence names none."""
    if len(sentence) > LONGEST or _UNSETTLED.search(sentence):
        return None
    meanings = (_meaning(parse, case) for parse in _parses(words_of(sentence), 0, MOST_CLAUSES))
    meaning = next(filter(None, meanings), None)
    try:
        settings = (setting for _, setting in (meaning.rules if meaning else ()))
        with_keys(Game(), [setting for setting in settings if setting and setting[0] != RANKED])
    except InputError:  # such as a cap of 0
        return None
    return meaning


def _parses(words: str, start: int, most: int) -> Iterator[Parse]:
    """Each way to cut the words into clauses."""
    if start == len(words):
        yield []
    for clause, found in _clauses_at(words, start) if most else ():
        joint = _JOINT.match(words, found.end())
        rests = _parses(words, joint.end() if joint else found.end(), most - 1)
        yield from ([(clause, found), *rest] for rest in rests)


@lru_cache(maxsize=256)
def _clauses_at(words: str, start: int) -> Parse:
    ends = [space.end() for space in re.finditer(" ", words) if space.end() > start][::-1]
    return [
        (clause, found)
        for clause in _CLAUSES
        if clause.pattern.match(words, start)
        for found in filter(None, (clause.pattern.fullmatch(words, start, end) for end in ends))
        if clause.kind != "C" or _is_a_case(found)
    ]


def _is_a_case(found: re.Match[str]) -> bool:
    """ "You win" is a case after "if", or as a label: "You win: both bets pay"."""
    is_a_label = not found.start() and found.string[found.end() :][:1] in ("", ",")
    return is_a_label or bool(_IF.match(found[0]))


def _meaning(parse: Parse, case: str) -> Statement | None:
    """Outcomes go with the case before them, or else with the one case after them."""
    shape = "".join(clause.kind for clause, _ in parse)
    if not re.fullmatch("R+|R*(?:C|O+C?|(?:CO+)+)", shape):
        return None
    for (one, before), (other, after) in pairwise(parse):
        is_glued = before.end() == after.start() and one.name and other.name
        if is_glued and one.kind == other.kind == "R":  # "needs ace" and then "king to qualify"
            return None
    if "RO" in shape and any(clause.kind == "R" and clause.name for clause, _ in parse):
        return None  # in "ties push, and the Ante wins", the outcome belongs to the rule
    rules = [rule for clause, found in parse for rule in _stated_by(clause, found)]
    case = next((clause.name for clause, _ in parse if clause.kind == "C"), case)
    if "O" not in shape:
        return Statement(rules, case, True) if "C" in shape else Statement(rules)
    outcomes: dict[str, list[tuple[str, str]]] = {}  # by case: each wager, and what becomes of it
    for clause, _ in parse:
        case = clause.name if clause.kind == "C" else case
        if clause.kind == "O":
            outcomes.setdefault(case, []).extend((w, clause.name) for w in clause.wagers or ("",))
    for each, paid in outcomes.items():
        if (stated := _settled(each, set(paid))) is None:
            return None
        rules += stated
    is_whole = {wager for wager, _ in outcomes[case]} >= {"ante", "play"}
    return Statement(rules, "" if is_whole and "C" in shape else case)


def _stated_by(clause: Clause, found: re.Match[str]) -> list[Rule]:
    words = next(filter(None, found.groups()), "").split()
    if clause.setting == "order={}":
        return order_of([word for word in words if word not in (",", "and", "beat")])
    if clause.kind == "O" or not clause.name or (clause.kind == "C" and not words):
        return []
    about, rules = QUALIFIER if clause.kind == "C" else clause.name, list[Rule]()
    for key, _, value in (setting.partition("=") for setting in clause.setting.split(";")):
        values = [_VALUES.get(word, word) for word in words if word not in (",", "and", "or")]
        is_a_list = key in KEYS and KEYS[key].saved_as == "list"
        value = value.format(("," if is_a_list else "-").join(words if "max" in key else values))
        rules.append((about, (key, value) if key else None))
    return rules


def _settled(case: str, paid: set[tuple[str, str]]) -> list[Rule] | None:
    """The rules under which the wagers end so in this case, or None if there are none."""
    wagers, outcomes = {wager for wager, _ in paid}, {outcome for _, outcome in paid}
    if case == "unqualified" and wagers <= {"ante", "play"} and "lose" not in outcomes:
        about = "a dealer who does not qualify"
        return [(about, (f"rules.unqualified_{wager}", end)) for wager, end in sorted(paid)]
    if case == "tie" and wagers in ({""}, {"ante", "play"}) and len(outcomes) == 1:
        return [("ties", ("rules.ties", _TIES[min(outcomes)]))]
    if case == "fold" and outcomes == {"lose"} and "play" not in wagers:
        forfeit = ("rules.fold_forfeits", "pair_plus")
        return [("what a fold loses", forfeit)] if "pair_plus" in wagers else []
    # With no case, "the Ante and the Play pay 1 to 1" is said of a win.
    is_as_usual = (
        outcomes == {case or "win"} and "pair_plus" not in wagers and (case or all(wagers))
    )
    return [] if is_as_usual and case != "tie" else None


# The order of hands. What several such statements come to is left to `together.py`.

ORDER, QUALIFIER = "the order of hands", "the qualifier"
RANKED = "ranked"  # in place of a key: these hands come in this order, from the best down


def order_of(hands: Sequence[str]) -> list[Rule]:
    """What it states to rank these hands from the best down."""
    if {"four_of_a_kind", "full_house"} & set(hands):  # it is the order for the 6 Card Bonus
        known = [hand for hand in hands if hand in BEST_FIVE]
        return [] if is_in_order(known, BEST_FIVE) else [(ORDER, None)]
    known = [hand for hand in hands if hand in POKER]
    return [(ORDER, (RANKED, ",".join(known)))] if known[1:] else []


def is_usual(rule: Rule) -> bool:
    _, setting = rule
    if setting and setting[0] == RANKED:
        return is_in_order(setting[1].split(","), POKER[::-1])
    return bool(setting and with_setting(Game(), *setting) == Game())


def is_in_order(hands: list[str], order: Sequence[str]) -> bool:
    return hands == sorted(hands, key=order.index)

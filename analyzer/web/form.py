"""A game as the fields of a form, and the game that those fields say."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import NamedTuple

from analyzer.english import key_of
from analyzer.errors import InputError, nearest
from analyzer.exact import as_text
from analyzer.game.keys import FORFEITS, KEYS, Key
from analyzer.game.model import Game
from analyzer.game.paytable import (
    ANTE_PLAY,
    OF_BETS,
    OF_WAGERS,
    SECTIONS,
    Bet,
    Section,
    bet_of,
    section_of,
)
from analyzer.gamefiles.names import figure_named
from analyzer.gamefiles.pays import line_named, pay_text
from analyzer.gamefiles.settings import (
    LINES,
    MAX_LINES,
    MAX_NAME,
    RAISES,
    TEXT_KEYS,
    TITLES,
    defining,
    full_key,
    line_key,
    settings_to_type,
    table_key,
    with_section,
    with_setting,
)
from analyzer.web.words import figure_words, figures_of, line_name

_TEXTS = {name: Key(name.title(), "text", as_text, default_text="") for name in TEXT_KEYS}
FIELDS = {path: key for path, key in (KEYS | _TEXTS).items() if path != FORFEITS}
# A forfeit is not among these, since each side bet has a box of its own for it.
GROUPS = {
    "about": ["name"],
    "rules": [path for path in FIELDS if path.startswith(("rules.", "strategy."))],
    "table": [path for path in FIELDS if path.startswith("table.")],
    "source": ["source"],
}


def field_of(path: str) -> Key:
    return FIELDS.get(path) or Key(path, "text", as_text, default_text="")


CLAIMS = "claims"
OWN = (OF_BETS, OF_WAGERS)


class Pair(NamedTuple):
    key: str
    value: str
    condition: str = ""  # of a line that a row of a paytable defines on the spot


@dataclass
class Fieldset:
    """A group of fields: a paytable, the rules, the user's lines and so on."""

    kind: str  # a section or one of GROUPS; for a user's bet or wager, how its section begins
    pairs: list[Pair] = field(default_factory=list)
    name: str = ""  # of a user's bet or wager
    stake: str = ""
    forfeited: bool = False

    @property
    def section(self) -> Section | None:
        """That of a paytable."""
        is_table = self.kind in SECTIONS or self.kind in OWN
        return section_of(self.kind + self.name) if is_table else None

    @property
    def bet(self) -> Bet | None:
        """The bet that is staked here. Envy pays and wagers go with another."""
        if not self.section or self.kind == OF_WAGERS:
            return None
        return bet if (bet := bet_of(self.section)).section == self.section else None

    @property
    def is_in_use(self) -> bool:
        """Whether it holds a row of the user's, or anything but the default."""
        if self.kind not in GROUPS:
            return bool(self.pairs)
        return any(value not in ("", *[*field_of(key).choices][:1]) for key, value, _ in self.pairs)

    def is_fixed(self, pair: Pair) -> bool:
        """Whether the key is a label, which is not typed."""
        is_built_in = self.section is not None and pair.key in self.section.tried
        return self.kind in GROUPS or (is_built_in and not pair.condition)

    def put_in_order(self) -> None:
        """The rows of a paytable as they are tried: the user's lines, and then its own."""
        if not (self.section and (tried := self.section.tried)):
            return
        pays = {pair.key: pair.value for pair in self.pairs if self.is_fixed(pair)}
        added = []
        for pair in (pair for pair in self.pairs if not self.is_fixed(pair)):
            line = key_of(pair.key)
            if line in tried and not (pair.condition or pays.get(line)):
                pays[line] = pair.value
            else:
                added.append(pair)
        self.pairs = [*added, *(Pair(line, pays[line]) for line in tried if line in pays)]


Form = list[Fieldset]
Errors = dict[str, str]  # by the id of a field, as `id_of` gives it


def id_of(part: int, within: int | str) -> str:
    return f"field-{part}-{within}"


def form_of(game: Game) -> Form:
    settings = dict(settings_to_type(game)) | {"name": game.name, "source": game.source or ""}
    about, rules, table, source = (
        Fieldset(group, [Pair(path, settings.get(path, "")) for path in paths])
        for group, paths in GROUPS.items()
    )
    lines = Fieldset(LINES, [Pair(name, line.text) for name, line in game.lines.items()])
    raises = Fieldset(RAISES, [Pair(str(size), line.text) for size, line in game.raises.items()])
    claims = Fieldset(
        CLAIMS, [Pair(figure_words(n), claim.text) for n, claim in game.claims.items()]
    )
    titles = Fieldset(TITLES, [Pair(name, title) for name, title in game.titles.items()])
    tables = [paytable_part(game, section) for section in game.sections]
    return [about, *tables, rules, lines, raises, table, claims, titles, source]


def paytable_part(game: Game, section: Section) -> Fieldset:
    pays = game.paytables.get(section.name, {})
    pairs = [
        Pair(line if line in section.tried else line_name(line), pay_text(pays[line]))
        if line in pays
        else Pair(line, "")
        for line in section.lines_with(pays)
        if line in pays or line in section.usual
    ]
    name = "" if section.tried else section.key
    part = Fieldset(section.name.removesuffix(name), pairs, name)
    if bet := part.bet:
        part.stake = dict(settings_to_type(game)).get(f"stakes.{bet.stake}", "")
        part.forfeited = bet.name in game.rules.fold_forfeits
    return part


def _as_a_name(words: str) -> str:
    """A row may be called anything, but a line has a plain name.

    >>> _as_a_name("Pair (JJ+)"), _as_a_name("7-7-7")
    ('pair_jj', 'line_7_7_7')
    """
    name = "_".join(re.findall("[a-z0-9]+", words.lower()))
    return (name if name[:1].isalpha() else f"line_{name}")[:MAX_NAME].rstrip("_")


class ParsedForm:
    """A form that was read. Each field is tried in turn, so that every error finds its place."""

    def __init__(self, form: Form) -> None:
        self.form, self.game = form, Game()
        self.errors: Errors = {}
        self.fields: dict[str, str] = {}  # the id of each, by its key in a game file
        self._keys: set[str] = set()
        self._forfeits: list[str] = []
        # Any table may pay the user's lines, and any claim may name a table.
        self._read_lines()
        for nth, part in sorted(enumerate(form), key=lambda numbered: not numbered[1].section):
            if part.section:
                self._read_table(nth, part)
            elif part.kind == CLAIMS:
                self._read_claims(nth, part)
            elif part.kind != LINES:
                prefix = "" if part.kind in GROUPS else f"{part.kind}."
                for field_id, pair in self._given(nth, part):
                    self._set(field_id, prefix + pair.key, pair.value)
        self.game = with_setting(self.game, FORFEITS, self._forfeits)

    def _definitions(self) -> Iterator[tuple[str, str, str]]:
        """The field, name and condition of each line. Those of rows may use the others."""
        for nth, part in sorted(enumerate(self.form), key=lambda p: p[1].kind != LINES):
            if part.kind == LINES:
                yield from ((one, pair.key, pair.value) for one, pair in self._given(nth, part))
            for place, (name, _, condition) in enumerate(part.pairs if part.section else ()):
                if name.strip() and condition.strip():
                    yield f"{id_of(nth, place)}-condition", _as_a_name(name), condition

    def _read_lines(self) -> None:
        texts: dict[str, str] = {}
        for field_id, name, text in self._definitions():
            with self._at(field_id.removesuffix("-condition")):  # its name is at fault
                key = line_key(name)
                if len(texts) == MAX_LINES:
                    raise InputError(f"a game may have {len(texts)} lines. Remove one.")
                self._note(f"{LINES}.{key}", field_id)
                texts[key] = text
        while texts:
            try:
                self.game = defining(self.game, texts)
                return
            except InputError as error:
                if (path := error.key) not in self.fields or self.fields[path] in self.errors:
                    raise
                # The line stays known, so that all that uses it is not blamed as well.
                self.errors[self.fields[path]] = error.reason
                texts[path.partition(".")[2]] = "always"

    def _read_table(self, nth: int, part: Fieldset) -> None:
        with self._at(id_of(nth, "name")):
            is_own = part.kind in OWN
            name = table_key(part.kind, part.name) if is_own else part.kind
            self._note(f"[{name}]", id_of(nth, "name"))
            game = self.game
            self.game = with_section(game, name) if is_own else game.with_pays(name, {})
            faults = len(self.errors)
            for field_id, pair in self._given(nth, part):
                self._read_pay(field_id, section_of(name), pair)
            is_blank = len(self.errors) == faults and not any(p.condition for p in part.pairs)
            if section_of(name).staked and not self.game.paytables[name] and is_blank:
                first = id_of(nth, 0 if part.pairs else "name")
                needed = "a line and its pay, such as Flush and 4" if is_own else "its pays"
                self.errors.setdefault(first, f"give this table {needed}.")
            if part.bet:
                bet = bet_of(section_of(name))
                self._set(id_of(nth, "stake"), f"stakes.{bet.stake}", part.stake)
                self._forfeits += [bet.name] if part.forfeited and bet != ANTE_PLAY else []

    def _read_pay(self, field_id: str, section: Section, pair: Pair) -> None:
        name = _as_a_name(pair.key) if pair.condition else pair.key
        try:
            line_named(self.game, section, name)
        except InputError:
            hint = nearest(pair.key, [*map(line_name, (*self.game.lines, *section.tried))], 0.75)
            asking = f"{hint}If this line is new, say when it holds, as in “pair and paired >= J”."
            if not pair.condition:  # or else its name has an error already
                self.errors[f"{field_id}-condition"] = asking
            return
        self._set(field_id, f"{section.name}.{name}", pair.value)
        if key_of(name) != key_of(pair.key):  # so that tables show it as it was typed
            with self._at(field_id):
                self.game = with_setting(self.game, f"{TITLES}.{name}", pair.key)

    def _read_claims(self, nth: int, part: Fieldset) -> None:
        titles = {figure_words(one): one for one in (figures_of(self.game) if part.pairs else ())}
        figures = {key_of(title): figure for title, figure in titles.items()}
        for field_id, (words, stated, _) in self._given(nth, part):
            try:
                figure = figure_named(figures.get(key_of(words), words), self.game)
            except InputError:
                self.errors[field_id] = f"{nearest(words, titles)}Choose a figure from the list."
            else:
                self._set(field_id, f"{CLAIMS}.{figure}", stated)

    def _given(self, nth: int, part: Fieldset) -> Iterator[tuple[str, Pair]]:
        """A pair with only one half is an error: to pass over it would be to misread the form."""
        for place, pair in enumerate(part.pairs):
            stripped = Pair(*map(str.strip, pair))
            if part.is_fixed(pair) or (stripped.key and stripped.value):
                yield id_of(nth, place), stripped
            elif any(stripped):
                self.errors[id_of(nth, place)] = "fill in both boxes, or remove this row."

    def _set(self, field_id: str, path: str, value: str) -> None:
        with self._at(field_id):
            key = ".".join(filter(None, full_key(self.game, path)))
            self.fields.setdefault(key, field_id)  # even an empty one may turn out to be needed
            if value.strip():
                self._note(key, field_id)
                self.game = with_setting(self.game, path, value)

    def _note(self, key: str, field_id: str) -> None:
        if key in self._keys:
            raise InputError("this is given twice. Keep one.")
        self._keys.add(key)
        self.fields[key] = field_id

    @contextmanager
    def _at(self, field_id: str) -> Iterator[None]:
        try:
            yield
        except InputError as error:
            self.errors[field_id] = error.reason or str(error)

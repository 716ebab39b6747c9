"""All that the page shows, and the address that holds it."""

import base64
import hashlib
import zlib
from contextlib import suppress
from functools import lru_cache
from typing import Any

from pydantic import BaseModel, ConfigDict, Field, model_validator
from pydantic_core import from_json, to_json

from analyzer.commands.load import idle_rules, load
from analyzer.commands.save import to_toml
from analyzer.english import listing
from analyzer.errors import InputError, advice_as
from analyzer.exact import Claim
from analyzer.game.model import Game, Remarks, is_of_bet
from analyzer.game.paytable import section_of
from analyzer.gamefiles.catalog import catalog_game, with_entrys_source
from analyzer.gamefiles.parse import parse_game, syntax_of
from analyzer.gamefiles.remarks import accepted, noted
from analyzer.output.formats import MAX_PLACES
from analyzer.web.form import Fieldset, Form
from analyzer.web.toml_lines import with_comments
from analyzer.web.words import on_the_page

FORMAT = "2"  # an address begins with it
MAX_BYTES = 1_000_000  # of a state, unpacked
MAX_KEPT = 50  # games side by side, approved games, or files at once


class Model(BaseModel):
    model_config = ConfigDict(extra="forbid")


def digest_of(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:16]


@lru_cache(maxsize=4)  # one request asks several times
def parsed(text: str) -> Game:
    return parse_game(text, syntax_of(text) or "toml", "game")


def _shorthands(game: Game) -> dict[str, str]:
    return {s.name: s.shorthand(game.paytables[s.name]) for s in game.sections}


class WrittenGame(Model):
    """A game file, and what came with the game that the user does not edit."""

    text: str
    entry: str | None = None  # of the catalog, whose source and figures hold while it is unchanged
    remarks: Remarks | None = None  # of a paste or a document, so that a link keeps its doubts
    claims: dict[str, Claim] = {}  # of the same, as read with its own decimal mark
    as_read: dict[str, str] = {}  # the shorthand of each of its tables
    is_one_of_several: bool = False  # its source has alternatives
    accepted: bool = False  # a person has read the unread text, and the rules are as shown
    origin: str = ""  # the same for all the tables of a source, however it is corrected

    @model_validator(mode="after")
    def _has_printable_claims(self) -> "WrittenGame":
        stated = (figure.claim for figure in (self.remarks or Remarks()).figures)
        if any(not 0 <= (c.places or 0) <= MAX_PLACES for c in (*self.claims.values(), *stated)):
            raise ValueError("no source gives such a figure")
        return self

    @classmethod
    def of(cls, game: Game, *, published: bool = False, commented: str = "") -> "WrittenGame":
        own = game._replace(remarks=None, rules_accepted=False)
        if published:
            known = catalog_game(game.name).claims.items()
            ours = dict(claim for claim in game.claims.items() if claim not in known)
            return cls(text=to_toml(own._replace(source=None, claims=ours)), entry=game.name)
        if game.remarks is None:
            return cls(text=with_comments(to_toml(own), commented), accepted=game.rules_accepted)
        stated = {(figure.name, figure.claim) for figure in game.remarks.figures}
        theirs = dict(claim for claim in game.claims.items() if claim in stated)
        ours = {name: claim for name, claim in game.claims.items() if name not in theirs}
        text = to_toml(own._replace(claims=ours))
        return cls(
            text=text,
            remarks=game.remarks,
            claims=theirs,
            as_read=_shorthands(game),
            accepted=game.rules_accepted,
        )

    @classmethod
    def of_entry(cls, name: str) -> "WrittenGame":
        return cls.of(catalog_game(name), published=True)

    @property
    def digest(self) -> str:
        return digest_of(self.model_dump_json())

    @property
    def unchanged_entry(self) -> str:
        return self.entry if self.entry and self == WrittenGame.of_entry(self.entry) else ""

    @property
    def has_other_pays(self) -> bool:
        """Whether a pay was changed since the source was read. Adding a bet changes none."""
        now = _shorthands(self.typed())
        return any(now.get(section, pays) != pays for section, pays in self.as_read.items())

    def typed(self) -> Game:
        """The game that the text alone says."""
        return parsed(self.text)

    def rewritten(self, typed: Game) -> "WrittenGame":
        return self.model_copy(update={"text": with_comments(to_toml(typed), self.text)})

    def game(self) -> Game:
        game = self.typed()
        claims = {n: c for n, c in self.claims.items() if any(is_of_bet(n, b) for b in game.bets)}
        game = game._replace(remarks=self.remarks, claims=claims | dict(game.claims))
        game = noted(accepted(game) if self.accepted else game)
        game = game._replace(notes=(*game.notes, *idle_rules(game)))
        if self.has_other_pays:
            said = (f"{section_of(name).title} {pays}" for name, pays in self.as_read.items())
            note = f"The pays were changed after reading. The source has {listing([*said], 'and')}."
            game = game._replace(name=f"{game.name} (modified)", notes=(note, *game.notes))
        return with_entrys_source(catalog_game(self.entry), game) if self.entry else game


class DroppedFile(Model):
    """One of several that are checked together."""

    name: str
    origin: str = ""  # by which the browser finds it again
    games: list[WrittenGame] = Field(default=[], max_length=MAX_KEPT)
    error: str = ""  # why there are none


class Questions(Model):
    """The fields outside the editors, as they were typed."""

    hand: str = ""
    seen: str = ""
    odds_by: str = ""
    odds_seen: str = ""
    min_edge: str = ""
    max_edge: str = ""
    min_rtp: str = ""
    max_rtp: str = ""
    rounds_per_hour: str = ""
    hours: str = ""
    stake: str = ""
    players: str = ""
    share: str = ""


class State(Questions):
    written: WrittenGame
    form: Form = []  # as it was typed, for as long as it has an error
    kept: list[WrittenGame] = Field(default=[], max_length=MAX_KEPT)  # to be shown side by side
    removed: list[str] = []  # the names of tables of a source that were taken out of those
    sort: str = ""  # of those, as `compare` takes it
    approved: list[WrittenGame] = Field(default=[], max_length=MAX_KEPT)
    files: list[DroppedFile] = Field(default=[], max_length=MAX_KEPT)

    def game(self) -> Game:
        if self.form:
            raise InputError("the form has an error. Mend it first.")
        return load(self.written.game())

    def address(self) -> str:
        data = to_json(_by_name(self))
        if len(data) > MAX_BYTES:
            raise InputError(
                f"this is too much for an address, which holds {MAX_BYTES:,} bytes. Shorten the "
                "game file, or hold fewer games and files at once."
            )
        return f"{FORMAT}." + base64.urlsafe_b64encode(zlib.compress(data)).decode().rstrip("=")

    @classmethod
    def at(cls, address: str) -> "State":
        """The checksum at its end tells whether it came whole."""
        unpacker, (format, _, packed) = zlib.decompressobj(), address.partition(".")
        with suppress(ValueError, zlib.error):
            data = unpacker.decompress(base64.urlsafe_b64decode(packed + "=="), MAX_BYTES + 1)
            if unpacker.eof and format in ("1", FORMAT):
                named = _from_format_1(from_json(data)) if format == "1" else from_json(data)
                return cls.model_validate(named)
        raise InputError(
            "this link is cut short or damaged, or it comes from a later threecard. "
            "Ask for it again, or for the game file."
        )


def _by_name(value: Any) -> object:
    """As plain data, with a name on every field, so that fields can be added and reordered."""
    if isinstance(value, BaseModel):
        fields = type(value).model_fields
        value = {name: item for name, item in value if item != fields[name].default}
    elif isinstance(value, Fieldset):
        value = vars(value)
    elif hasattr(value, "_asdict"):
        value = value._asdict()
    if isinstance(value, dict):
        return {name: _by_name(item) for name, item in value.items()}
    return [*map(_by_name, value)] if isinstance(value, list | tuple) else value


# Format 1 held each of these as a list of its fields, in this order.
_RECORDS_1 = {
    "remarks": "doubts figures rules notes source unread given",
    "quote": "place line text",
    "claim": "text value places",
    "doubt": "quote reason",
    "figure": "quote claim measure bet subject sure bound by_place of_several hangs_on_unread",
    "rule": "quote what setting",
    "pair": "key value",
}


def _from_format_1(value: object, name: str = "") -> object:
    one = "quote" if name == "unread" else name.removesuffix("s")  # what a list holds
    if isinstance(value, list) and name in _RECORDS_1:
        value = dict(zip(_RECORDS_1[name].split(), value, strict=False))
    if isinstance(value, dict):
        return {k: _from_format_1(v, one if name == "claims" else k) for k, v in value.items()}
    return [_from_format_1(item, one) for item in value] if isinstance(value, list) else value


def error_in(text: str) -> InputError | None:
    try:
        with advice_as(
            on_the_page
        ):  # whoever edits a file needs its keys, and not the form's words
            parsed(text)
    except InputError as error:
        return error
    return None

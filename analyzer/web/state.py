"""All that the page shows, and the address that holds it."""

import base64
import hashlib
import re
import zlib
from bisect import bisect_left
from functools import lru_cache

from pydantic import BaseModel, ConfigDict, Field, model_validator

from analyzer.commands.load import idle_rules, load, to_toml
from analyzer.english import listing
from analyzer.errors import InputError
from analyzer.exact import Claim
from analyzer.game.model import Game, Remarks, is_of_bet
from analyzer.game.paytable import section_of
from analyzer.gamefiles.catalog import catalog_game, vouched
from analyzer.gamefiles.parse import parse_game, syntax_of
from analyzer.gamefiles.remarks import accepted, noted
from analyzer.output.formats import MAX_PLACES
from analyzer.web.comments import with_comments
from analyzer.web.form import Form

FORMAT = "1."  # how an address begins
MAX_BYTES = 1_000_000  # of a state, unpacked
MAX_KEPT = 50


class Model(BaseModel):
    model_config = ConfigDict(extra="forbid")


def digest_of(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:16]


@lru_cache(maxsize=4)  # one request asks several times
def parsed(text: str) -> Game:
    return parse_game(text, syntax_of(text) or "toml", "game")


def _shorthands(game: Game) -> dict[str, str]:
    return {s.name: s.shorthand(game.paytables[s.name]) for s in game.sections}


class Written(Model):
    """A game file, and what came with the game that the user does not edit."""

    text: str
    entry: str | None = None  # of the catalog, whose source and figures hold while it is unchanged
    remarks: Remarks | None = None  # of a paste or a document, so that a link keeps its doubts
    claims: dict[str, Claim] = {}  # of the same, as read with its own decimal mark
    as_read: dict[str, str] = {}  # the shorthand of each of its tables
    is_one_of_several: bool = False  # its source has alternatives
    accepted: bool = False  # a person has read the unread text, and the rules are as shown

    @model_validator(mode="after")
    def _has_printable_claims(self) -> "Written":
        stated = (figure.claim for figure in (self.remarks or Remarks()).figures)
        if any(not 0 <= (c.places or 0) <= MAX_PLACES for c in (*self.claims.values(), *stated)):
            raise ValueError("no source gives such a figure")
        return self

    @classmethod
    def of(cls, game: Game, *, published: bool = False, commented: str = "") -> "Written":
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
    def of_entry(cls, name: str) -> "Written":
        return cls.of(catalog_game(name), published=True)

    @property
    def digest(self) -> str:
        return digest_of(self.model_dump_json())

    @property
    def unchanged_entry(self) -> str:
        return self.entry if self.entry and self == Written.of_entry(self.entry) else ""

    @property
    def has_other_pays(self) -> bool:
        """Whether a pay was changed since the source was read. Adding a bet changes none."""
        now = _shorthands(self.typed())
        return any(now.get(section, pays) != pays for section, pays in self.as_read.items())

    def typed(self) -> Game:
        """The game that the text alone says."""
        return parsed(self.text)

    def rewritten(self, typed: Game) -> "Written":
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
        return vouched(catalog_game(self.entry), game) if self.entry else game


class State(Model):
    written: Written
    form: Form = []  # as it was typed, for as long as it has an error
    kept: list[Written] = Field(default=[], max_length=MAX_KEPT)  # to be shown side by side
    hand: str = ""
    seen: str = ""

    def game(self) -> Game:
        if self.form:
            raise InputError("the form has an error. Mend it first.")
        return load(self.written.game())

    def address(self) -> str:
        data = self.model_dump_json(exclude_defaults=True).encode()
        if len(data) > MAX_BYTES:
            raise InputError(
                f"this is too much for an address, which holds {MAX_BYTES:,} bytes. Shorten the "
                "game file, or set fewer games side by side."
            )
        return FORMAT + base64.urlsafe_b64encode(zlib.compress(data)).decode().rstrip("=")

    @classmethod
    def at(cls, address: str) -> "State":
        """The checksum at its end tells whether it came whole."""
        unpacker = zlib.decompressobj()
        try:
            packed = base64.urlsafe_b64decode(address.removeprefix(FORMAT) + "==")
            state = cls.model_validate_json(unpacker.decompress(packed, MAX_BYTES + 1))
            if unpacker.eof and address.startswith(FORMAT):
                return state
        except (ValueError, zlib.error):
            pass
        raise InputError(
            "this link is cut short or damaged, or it comes from a later threecard. "
            "Ask for it again, or for the game file."
        )


def error_in(text: str) -> str:
    try:
        parsed(text)
    except InputError as error:
        return str(error)
    return ""


def line_of(message: str, text: str) -> int:
    """The line with which the text, read from the top, first gives this error; or 0."""
    if said := re.search(r"\bline (\d+),? column", message):
        return int(said[1])
    lines = text.split("\n")
    counts = range(len(lines) + 1)
    line = bisect_left(counts, True, key=lambda n: error_in("\n".join(lines[:n])) == message)
    return line if line in counts else 0

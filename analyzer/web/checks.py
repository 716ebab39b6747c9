"""The verdict on the game, and on several files at once, under the user's limits and list."""

import re
from collections.abc import Collection
from dataclasses import replace

from analyzer.commands.load import Loaded, load
from analyzer.commands.validate import validate_loaded
from analyzer.commands.validate.result import (
    Validation,
    evidence_blocks,
    fails,
    notes_beside_findings,
    rule_paragraphs,
    verdict,
)
from analyzer.english import distinct
from analyzer.errors import InputError
from analyzer.game.model import Game
from analyzer.gamefiles.catalog import about_its_source
from analyzer.gamefiles.remarks import left_open
from analyzer.output.document import Layout
from analyzer.web.rendering import Parts, rendered, sentence
from analyzer.web.state import DroppedFile, State, WrittenGame

LIMITS = ("min_edge", "max_edge", "min_rtp", "max_rtp")
_APART = re.compile(r";|(?<=%),")  # one limit from the next; any other comma is a decimal mark
FAVOURS_THE_PLAYER = (
    "This game of the catalog shows what a seen card is worth to a player. It favours the player, "
    "so no house would offer it, and threecard validate fails it."
)


def _validated(state: State, loaded: list[Loaded], *, is_a_batch: bool) -> Validation:
    limits = {name: [*filter(str.strip, _APART.split(getattr(state, name)))] for name in LIMITS}
    approved = [written.game() for written in state.approved]
    return validate_loaded(loaded, limits, approved, [], is_a_batch=is_a_batch)


def findings(state: State, unfolded: Collection[str]) -> tuple[Validation, Parts]:
    """A limit that cannot be read leaves the figures standing, but gives no verdict."""
    loaded, error = [Loaded(game := state.game(), [game])], ""
    try:
        validation = _validated(state, loaded, is_a_batch=False)
    except InputError as fault:
        validation = validate_loaded(loaded, {}, [], [], is_a_batch=False)
        error = f"Your limits and list were not checked. {sentence(str(fault))}"
    notes = about_its_source(game)
    if game.name == state.written.entry and game.rules.sight.cards:
        rest = [finding for finding in validation.findings if finding.code != "player_advantage"]
        notes += [FAVOURS_THE_PLAYER] * (rest != validation.findings)
        validation = replace(validation, findings=rest, ok=not fails(rest, strict=False))
    scope = _scope(state.written, is_an_example=FAVOURS_THE_PLAYER in notes)
    said = error or scope + verdict(validation)
    tone = "error" if error else _tone(validation, is_hedged=bool(scope or notes))
    html = rendered(
        "findings.html",
        validation=validation,
        verdict=said,
        tone=tone,
        rules=rule_paragraphs(validation),
        notes=[*notes, *notes_beside_findings([game])],
        settings={game.placed(one): one.fix for one in left_open(game)},
        is_held_to_a_source=bool(left_open(game) or game.stated.rules or game.stated.figures),
        evidence=lambda: evidence_blocks(validation),
        unfolded=unfolded,
    )
    short = rendered("verdict.html", verdict=said, tone=tone)
    return validation, {"findings": html, "source-verdict": short, "spoken": said, "tone": tone}


def _tone(validation: Validation, *, is_hedged: bool = False) -> str:
    if not validation.ok:
        return "error"
    if not (validation.checked or validation.findings):
        return "neutral"
    is_clear = all(source.verdict == "confirmed" for source in validation.sources)
    return "good" if is_clear and not (is_hedged or validation.findings) else "warning"


def _scope(written: WrittenGame, *, is_an_example: bool) -> str:
    """A verdict on the game must not be taken for one on the source that stands above it."""
    if written.has_other_pays:
        return "For the pays as you changed them, and not for the source: "
    if is_an_example:
        return "This game favours the player. Apart from that: "
    return "For the chosen table alone: " if written.is_one_of_several else ""


def files(state: State) -> Parts:
    """A row for each, as `validate` gives for a folder."""
    names = list(distinct(file.name for file in state.files))
    validation = _validated(state, [*map(_loaded, names, state.files)], is_a_batch=True)
    (table,) = validation.named_tables(Layout())["sources"]()
    html = rendered(
        "files.html",
        validation=validation,
        verdict=verdict(validation),
        tone=_tone(validation),
        table=table,
        origins={name: file.origin for name, file in zip(names, state.files, strict=True)},
        rules_of=rule_paragraphs,
    )
    return {"files": html, "spoken": verdict(validation)}


def _loaded(name: str, file: DroppedFile) -> Loaded:
    """The source is a game with that name, so that the name is never looked for as a path."""
    try:
        return Loaded(Game(name), [load(written.game()) for written in file.games], file.error)
    except InputError as error:
        return Loaded(Game(name), [], str(error))

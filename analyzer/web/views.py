"""What the page says of a game.

Each view gives the HTML of some elements by their ids, and as plain text what a screen reader is
told (`spoken`) and what the tab is called (`title`).
"""

from collections.abc import Collection, Iterable, Iterator
from dataclasses import replace
from functools import partial
from itertools import takewhile
from typing import NamedTuple

from analyzer.analysis.bets import (
    BetAnalysis,
    caveats,
    edge_basis,
    figures_table,
    legend,
    return_chart,
    return_table,
    terms_of,
)
from analyzer.analysis.round import Round, round_blocks, table_blocks
from analyzer.commands.analyze import Analysis, edges_sentence, rules_blocks, source_warnings
from analyzer.commands.compare import compare, named_apart
from analyzer.commands.load import fingerprint
from analyzer.commands.strategy import (
    advise,
    cost_blocks,
    play_blocks,
    round_differs,
    round_play_blocks,
    strategy,
    threshold_chart,
)
from analyzer.commands.validate import validate
from analyzer.commands.validate.limits import edge_as_dealt
from analyzer.commands.validate.result import (
    Validation,
    evidence_blocks,
    notes_beside_findings,
    rule_paragraphs,
    verdict,
)
from analyzer.english import capitalized
from analyzer.game.paytable import ANTE_PLAY, SECTIONS
from analyzer.game.words import label
from analyzer.gamefiles.catalog import about_its_source
from analyzer.gamefiles.names import BET_MEASURES, BONUS_MEASURES, FigureName, exact_figure
from analyzer.gamefiles.remarks import left_open
from analyzer.output.document import (
    Amount,
    Block,
    Document,
    Heading,
    Layout,
    Paragraph,
    Table,
    rate,
)
from analyzer.output.formats import FORMATS
from analyzer.output.text import printable
from analyzer.publish.html import for_paper, templates
from analyzer.web.form import field_of, id_of
from analyzer.web.state import State, WrittenGame, digest_of

Parts = dict[str, str]


def answer(state: State, unfolded: Collection[str] = ()) -> Parts:
    validation = validate(game := state.game())
    (analysis,) = validation.analyses
    bets, ante = analysis.bets.values(), analysis.bets.get(ANTE_PLAY.name)
    scope, whole = _scope(state.written), analysis.round
    edges = edges_sentence(analysis).for_readers(None).text
    return {
        "title": f"{printable(game.name)} · threecard",
        "spoken": f"{edges} {scope}{verdict(validation)}",
        "glance": rendered("glance.html", bets=bets, has_cap_or_forfeit=game.has_cap_or_forfeit),
        "summary": rendered(
            "summary.html", game=game, bets=bets, basis=edge_basis, as_dealt=edge_as_dealt
        ),
        "findings": _findings(validation, scope, unfolded),
        "bets": rendered(
            "bets.html",
            bets=[(one, _returns(one), _citable(one)) for one in bets],
            more=lambda one: [figures_table(one), return_chart(one, Layout())],
            round=round_blocks(whole) if whole else None,
            table=partial(table_blocks, whole) if whole and game.settings.players > 1 else None,
            unfolded=unfolded,
        ),
        "play": _play(ante, whole, unfolded) if ante else "",
        "rules": rendered("document.html", blocks=rules_blocks(game), about="Your lines", level=3),
    }


def _scope(written: WrittenGame) -> str:
    """A verdict on the game must not be taken for one on the source that stands above it."""
    if written.has_other_pays:
        return "For the pays as you changed them, and not for the source: "
    return "For the chosen table alone: " if written.is_one_of_several else ""


def _findings(validation: Validation, scope: str, unfolded: Collection[str]) -> str:
    (game,) = validation.games
    remarks, left = game.stated, about_its_source(game)
    return rendered(
        "findings.html",
        validation=validation,
        verdict=scope + verdict(validation),
        is_clear=bool(validation.checked) and not (scope or validation.findings or left),
        rules=[paragraph.text for paragraph in rule_paragraphs(validation)],
        notes=[*left, *notes_beside_findings([game])],
        settings={game.placed(one): one.fix for one in left_open(game)},
        is_held_to_a_source=bool(left_open(game) or remarks.rules or remarks.figures),
        evidence=lambda: evidence_blocks(validation),
        unfolded=unfolded,
    )


def _returns(one: BetAnalysis) -> list[Block]:
    above, below = map(Paragraph, terms_of(one)), map(Paragraph, caveats(one))
    return [*above, return_table(one, Layout()), *legend(one), *below]


def _citable(one: BetAnalysis) -> dict[str, str]:
    measures = BET_MEASURES | (BONUS_MEASURES if one.ante_bonus and one.pays else {})
    names = (FigureName(one.bet.name, m) for m in measures if exact_figure(one, m) is not None)
    return {str(name): name.definition.title for name in names}


def _play(ante: BetAnalysis, whole: Round | None, unfolded: Collection[str]) -> str:
    assert ante.strategy
    for_the_round = whole.strategy if whole and round_differs(ante.game) else None
    in_round = round_play_blocks(ante.game, for_the_round)
    return rendered(
        "play.html",
        blocks=[*play_blocks(ante.strategy), *threshold_chart(ante.strategy), *in_round],
        costs=lambda: cost_blocks(strategy(ante.game)),
        unfolded=unfolded,
    )


def hand(state: State) -> Parts:
    game = state.game()
    seen = (state.seen.strip() or None) if game.rules.sight.cards else None  # its field is hidden
    title, *_ = blocks = advise(game, state.hand, seen).document(Layout()).blocks
    assert isinstance(title, Heading)
    advice = rendered("document.html", blocks=blocks, about="One hand", level=4)
    return {"hand": advice, "spoken": title.text}


def kept(state: State) -> str:
    """Their buttons are no part of the comparison, so that a game which fails it can be removed."""
    games = named_apart([written.game() for written in state.kept])
    return rendered("kept.html", kept=zip(games, state.kept, strict=True))


def comparison(state: State) -> Parts:
    """The kept games, and last the present one unless it is among them."""
    games, now = [written.game() for written in state.kept], state.game()
    own = fingerprint(now)
    alike = [game.name for game in games if fingerprint(game) == own]
    if not (now.name in alike or (alike and state.written.is_one_of_several)):
        games.append(now._replace(name=f"{now.name} (now)"))
    games = named_apart(games)
    priced = [game for game in games if not game.gaps()]
    # Games that are kept side by side are meant to differ, so nothing marks where they do.
    compared = replace(compare(priced), games=()).document(Layout())
    notes = [f"{game.name} is left out: {gap.words}" for game in games for gap in game.gaps()]
    notes += compared.notes
    notes += [
        text for game in priced if not game.source for text in source_warnings(Analysis(game))
    ]
    return {"comparison": rendered("comparison.html", blocks=compared.blocks, notes=notes)}


def versions(state: State, *, has_ante: bool) -> dict[str, str]:
    """For each view, a digest of all that it rests on. It is empty if there is nothing to show."""
    game = state.written.digest
    is_asked = has_ante and state.hand.strip()
    others = "".join(written.digest for written in state.kept)
    return {
        "answer": game,
        "hand": digest_of(repr((game, state.hand, state.seen))) if is_asked else "",
        "comparison": digest_of(game + others) if others else "",
    }


# The templates, and what they may call.


class Shown(NamedTuple):
    kind: str
    block: Block
    copies: dict[str, str]  # of a table, by format


def shown(blocks: Iterable[Block]) -> Iterator[Shown]:
    """A table is copied with the sentences below it, which say what its figures rest on."""

    def goes_with_it(block: Block) -> bool:
        return isinstance(block, Paragraph) and not block.text.endswith(":")

    parts = list(Document(list(blocks)).for_readers(None))
    for nth, block in enumerate(parts):
        copies, drawing = {}, for_paper(block)
        if isinstance(block, Table):
            rounded = _rounded(block)
            copied = Document([rounded, *takewhile(goes_with_it, parts[nth + 1 :])])
            copies = {name: FORMATS[name](copied, None) for name in ("markdown", "html")}
            drawing = rounded if drawing is block else drawing
        yield Shown(type(block).__name__, drawing, copies)


def _rounded(table: Table) -> Table:
    """Rounding is most of the work of a table, and three formats would each do it again."""
    rows = [[c if isinstance(c, str) else Amount(c.text()) for c in row] for row in table.rows]
    return table._replace(rows=rows)


def sentence(message: str) -> str:
    """An error is written to follow a colon. One that opens with a key keeps its spelling."""
    return capitalized(message) if message.partition(" ")[0].rstrip(",").isalpha() else message


_TEMPLATES = templates(__package__)
_TEMPLATES.filters["sentence"] = sentence
_TEMPLATES.globals.update(
    shown=shown,
    rate=rate,
    label=label,
    field_of=field_of,
    id_of=id_of,
    SECTIONS=SECTIONS,
)


def rendered(template: str, **values: object) -> str:
    return _TEMPLATES.get_template(f"templates/{template}").render(values)

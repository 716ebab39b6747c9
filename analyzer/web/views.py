"""What the page says of a game.

Each view gives the HTML of some elements by their ids, and as plain text what a screen reader is
told (`spoken`) and what the tab is called (`title`).
"""

from collections.abc import Collection

from analyzer.counting.bets import BetAnalysis
from analyzer.game.bets import ANTE_PLAY
from analyzer.game.figures import OF_BET, exact_figure
from analyzer.game.stated import Remarks
from analyzer.questions.advice import advise, for_the_round, strategy
from analyzer.questions.compare import compare
from analyzer.questions.provenance import misgivings
from analyzer.questions.validate import Validation, validate
from analyzer.reading.remarks import rules_not_in_force
from analyzer.web.drawing import drawn
from analyzer.web.state import State, digest_of
from analyzer.writing.document import Block, Heading, Paragraph
from analyzer.writing.escapes import printable
from analyzer.writing.pages import analysis as page
from analyzer.writing.pages.advice import advice_page
from analyzer.writing.pages.checks import evidence_blocks, verdict
from analyzer.writing.pages.comparison import comparison_page, named_apart
from analyzer.writing.pages.returns import Layout, return_table
from analyzer.writing.pages.round import round_blocks
from analyzer.writing.pages.strategy import cost_blocks, play_blocks, round_play_blocks
from analyzer.writing.report.charts import return_chart, threshold_chart
from analyzer.writing.words import rules_words

Parts = dict[str, str]


def answer(state: State, unfolded: Collection[str] = ()) -> Parts:
    validation = validate(game := state.game())
    (analysis,) = validation.analyses
    bets, ante = analysis.bets.values(), analysis.bets.get(ANTE_PLAY.name)
    edges = page.edges_sentence(analysis).for_readers(None).text
    rules = [Paragraph(rules_words(game)), *page.lines_blocks(game), *page.source(game)]
    return {
        "title": f"{printable(game.name)} · threecard",
        "spoken": f"{edges} {verdict(validation)}",
        "glance": drawn("glance.html", bets=bets),
        "summary": drawn("summary.html", game=game, bets=bets, basis=page.edge_basis),
        "findings": _findings(validation, unfolded),
        "bets": drawn(
            "bets.html",
            bets=[(one, _returns(one), _citable(one)) for one in bets],
            more=lambda one: [page.figures_table(one), return_chart(one, Layout())],
            round=round_blocks(analysis.round) if analysis.round else None,
            unfolded=unfolded,
        ),
        "play": _play(ante, unfolded) if ante else "",
        "rules": drawn("document.html", blocks=rules, about="Your lines", level=3),
    }


def _findings(validation: Validation, unfolded: Collection[str]) -> str:
    (analysis,) = validation.analyses
    game, remarks = analysis.game, analysis.game.remarks or Remarks()
    told = {finding.message for finding in validation.findings}
    return drawn(
        "findings.html",
        validation=validation,
        verdict=verdict(validation),
        warnings=misgivings(analysis),
        notes=[note for note in game.notes if note not in told],
        settings={remarks.placed(rule): rule.setting for rule in rules_not_in_force(game)},
        is_held_to_a_source=any((remarks.doubts, remarks.rules, remarks.figures)),
        evidence=lambda: evidence_blocks(validation),
        unfolded=unfolded,
    )


def _returns(one: BetAnalysis) -> list[Block]:
    above, below = map(Paragraph, page.terms(one)), map(Paragraph, page.caveats(one))
    return [*above, return_table(one, Layout()), *page.legend(one), *below]


def _citable(one: BetAnalysis) -> dict[str, str]:
    names = (name for name in OF_BET if exact_figure(one, name) is not None)
    return {f"{one.bet.name}.{name}": OF_BET[name].title for name in names}


def _play(ante: BetAnalysis, unfolded: Collection[str]) -> str:
    assert ante.strategy
    in_round = round_play_blocks(ante.game, for_the_round(ante.game))
    return drawn(
        "play.html",
        blocks=[*play_blocks(ante.strategy), *threshold_chart(ante.strategy), *in_round],
        costs=lambda: cost_blocks(strategy(ante.game)),
        unfolded=unfolded,
    )


def hand(state: State) -> Parts:
    game = state.game()
    seen = (state.seen.strip() or None) if game.rules.sees else None  # its field is hidden
    title, *_ = blocks = advice_page(advise(game, state.hand, seen)).blocks
    assert isinstance(title, Heading)
    advice = drawn("document.html", blocks=blocks, about="One hand", level=4)
    return {"hand": advice, "spoken": title.text}


def comparison(state: State) -> Parts:
    """The kept games, and last the one in hand unless it is among them."""
    games = [written.game() for written in state.kept]
    same = [game._replace(name="", notes=(), remarks=None, claims={}) for game in games]
    if (now := state.game())._replace(name="", notes=(), remarks=None, claims={}) not in same:
        games.append(now._replace(name=f"{now.name} (in hand)"))
    games = named_apart(games)
    compared = comparison_page(compare([game for game in games if not game.gaps()]))
    notes = [f"{game.name} is left out: {gap}" for game in games for gap in game.gaps()]
    kept = zip(games, state.kept, strict=False)
    return {
        "comparison": drawn(
            "comparison.html", kept=kept, blocks=compared.blocks, notes=[*notes, *compared.notes]
        )
    }


def versions(state: State, *, has_ante: bool) -> dict[str, str]:
    """For each view, a digest of all that it rests on. It is empty if there is nothing to show."""
    game = state.written.digest
    is_asked = has_ante and state.hand.strip()
    kept = "".join(written.digest for written in state.kept)
    return {
        "answer": game,
        "hand": digest_of(repr((game, state.hand, state.seen))) if is_asked else "",
        "comparison": digest_of(game + kept) if kept else "",
    }

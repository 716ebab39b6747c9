"""What the page says of the game: its figures, its strategy, one hand, and every hand."""

from collections.abc import Collection
from functools import partial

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
from analyzer.commands.analyze import edges_sentence, rules_blocks
from analyzer.commands.odds import odds as odds_of
from analyzer.commands.strategy import (
    advise,
    cost_blocks,
    play_blocks,
    round_differs,
    round_play_blocks,
    strategy,
    threshold_chart,
)
from analyzer.commands.validate.limits import edge_as_dealt
from analyzer.game.model import Game
from analyzer.game.paytable import ANTE_PLAY
from analyzer.gamefiles.names import BET_MEASURES, BONUS_MEASURES, FigureName, exact_figure
from analyzer.output.document import (
    Block,
    Heading,
    Layout,
    Paragraph,
)
from analyzer.output.text import printable
from analyzer.web.checks import LIMITS, findings
from analyzer.web.rendering import Parts, rendered
from analyzer.web.state import State, digest_of


def answer(state: State, unfolded: Collection[str] = ()) -> Parts:
    validation, checks = findings(state, unfolded)
    (analysis,), (game,) = validation.analyses, validation.games
    bets, ante = analysis.bets.values(), analysis.bets.get(ANTE_PLAY.name)
    whole = analysis.round
    edges = edges_sentence(analysis).for_readers(None).text
    return checks | {
        "title": f"{printable(game.name)} · threecard",
        "spoken": f"{edges} {checks['spoken']}",
        "glance": rendered("glance.html", game=game, bets=bets, tone=checks["tone"]),
        "summary": rendered(
            "summary.html", game=game, bets=bets, basis=edge_basis, as_dealt=edge_as_dealt
        ),
        "bets": rendered(
            "bets.html",
            bets=[(one, _returns(one), _citable(one)) for one in bets],
            more=lambda one: [figures_table(one), return_chart(one, Layout())],
            notes=game.notes,
            round=round_blocks(whole) if whole else None,
            table=partial(table_blocks, whole) if whole and game.settings.players > 1 else None,
            unfolded=unfolded,
        ),
        "play": _play(ante, whole, unfolded) if ante else "",
        "rules": rendered("document.html", blocks=rules_blocks(game), about="Your lines"),
    }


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
        notes=ante.game.notes,
        costs=lambda: cost_blocks(strategy(ante.game)),
        unfolded=unfolded,
    )


def _seen(game: Game, typed: str) -> str | None:
    """Where no card is seen its field is hidden, and what it still holds does not count."""
    return (typed.strip() or None) if game.rules.sight.cards else None


def hand(state: State) -> Parts:
    game = state.game()
    title, *_ = blocks = advise(game, state.hand, _seen(game, state.seen)).document(Layout()).blocks
    assert isinstance(title, Heading)
    advice = rendered("document.html", blocks=blocks, about="One hand", level=4, notes=game.notes)
    return {"hand": advice, "spoken": title.text}


def odds(state: State) -> Parts:
    game = state.game()
    seen = _seen(game, state.odds_seen)
    _, *blocks = odds_of(game, state.odds_by, seen=seen).document(Layout()).blocks
    return {"odds": rendered("document.html", blocks=blocks, about="Odds", notes=game.notes)}


def versions(state: State, *, has_ante: bool, has_a_game: bool) -> dict[str, str]:
    """For each view, a digest of all that it rests on. It is empty if there is nothing to show.

    While the game has an error, the views that may rest on it are left out.
    """

    def of(is_wanted: object, *fields: str) -> str:
        return digest_of(state.model_dump_json(include=set(fields))) if is_wanted else ""

    of_files = {"files": of(state.files, "files", "approved", *LIMITS)}
    if not has_a_game:
        return of_files
    table = ("kept" if state.kept else "written", "rounds_per_hour", "hours", "stake", "players")
    return of_files | {
        "answer": of(True, "written", "approved", *LIMITS),
        "hand": of(has_ante and state.hand.strip(), "written", "hand", "seen"),
        "odds": of(state.odds_by, "written", "odds_by", "odds_seen"),
        "comparison": of(state.kept, "kept", "sort"),
        "house_win": of(state.rounds_per_hour.strip(), *table, "share"),
    }

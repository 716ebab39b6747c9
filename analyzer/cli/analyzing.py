"""Commands that analyze a game."""

from typing import Annotated

import typer

import analyzer
from analyzer.cli.options import ColumnsOption, GameArgument, GroupOption, option
from analyzer.cli.terminal import Output, progress_bar, tell, write
from analyzer.errors import InputError
from analyzer.game.bets import ANTE_PLAY
from analyzer.reading.changes import Changes


def analyze(
    game: GameArgument = "standard",
    columns: ColumnsOption = None,
    group: GroupOption = None,
    *,
    output: Output,
    changes: Changes,
) -> None:
    """Show the exact return table and figures of every bet.

    \b
    Examples:
      threecard analyze
      threecard analyze 40-30-6-3-1 --columns hand,pays,probability
      threecard analyze house.toml --stake ante=10 --stake pair_plus=5
    """
    from analyzer.writing.pages.analysis import analysis_page
    from analyzer.writing.unused import unused

    loaded = analyzer.load(game, **changes)
    output.show(
        analysis_page(analyzer.analyze(loaded), columns, group), unused([loaded], reach="table")
    )


def strategy(
    game: GameArgument = "standard",
    hand: Annotated[str | None, option("CARDS", "Explain the decision for this hand.")] = None,
    seen: Annotated[str | None, option("CARD", "The dealer's card, where one is seen.")] = None,
    *,
    output: Output,
    changes: Changes,
) -> None:
    """Derive when to play and when to fold.

    \b
    Examples:
      threecard strategy --set rules.ties=player
      threecard strategy --hand "Qs 6h 4d"
      threecard strategy face-up --hand "Qs 9h 2d" --seen Qc
    """
    from analyzer.writing.pages.advice import advice_page
    from analyzer.writing.pages.strategy import strategy_page
    from analyzer.writing.unused import unused

    loaded = analyzer.load(game, **changes)
    left_out = unused([loaded], reach="seat", bets=[bet for bet in loaded.bets if bet == ANTE_PLAY])
    if hand is not None:
        output.show(advice_page(analyzer.advise(loaded, hand, seen)), left_out)
    elif seen is not None:
        raise InputError('--seen goes with a hand. Add one, as in --hand "Qs 6h 4d".')
    else:
        output.show(strategy_page(analyzer.strategy(loaded)), left_out)


def hands(
    game: GameArgument = "standard",
    six: Annotated[bool, typer.Option("--six", help="Count the best five of six cards.")] = False,
    columns: Annotated[
        str | None,
        option("A,B,C", "Any of hand, combinations, probability, one_in, true_odds, exact."),
    ] = None,
    *,
    output: Output,
    changes: Changes,
) -> None:
    """Count how often each hand is dealt.

    \b
    Examples:
      threecard hands
      threecard hands --six --format markdown
    """
    from analyzer.writing.pages.returns import hands_page
    from analyzer.writing.unused import unused

    loaded = analyzer.load(game, **changes)
    tell(loaded.notes)
    output.show(
        hands_page(analyzer.hands(loaded, six=six), columns), unused([loaded], reach="bet", bets=[])
    )


def tables(
    name: Annotated[
        str | None, typer.Argument(metavar="NAME", help="Print this entry's file.")
    ] = None,
    bet: Annotated[str | None, option("BET", "List only this bet.", "--bet")] = None,
    *,
    output: Output,
) -> None:
    """List the catalog of published games and paytables.

    \b
    Examples:
      threecard tables --bet pair_plus
      threecard tables standard > house.toml
    """
    from analyzer.writing.pages.tables import catalog_page

    if name is not None and output.format == "text":
        write([analyzer.catalog_text(name)])
    else:
        output.show(catalog_page(analyzer.published(bet, name)))


def verify(game: GameArgument = "standard", *, output: Output, changes: Changes) -> None:
    """Recount every deal one by one; exit 1 on a difference.

    \b
    Examples:
      threecard verify
      threecard verify house.toml
    """
    from analyzer.writing.pages.checks import verification_page
    from analyzer.writing.unused import unused

    loaded = analyzer.load(game, **changes)
    with progress_bar("Recounting") as progress:
        verification = analyzer.verify(loaded, progress)
    output.show(verification_page(verification), unused([loaded], reach="seat"), ok=verification.ok)

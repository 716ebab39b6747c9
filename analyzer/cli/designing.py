"""Commands that design a game."""

from typing import Annotated

import typer

import analyzer
from analyzer.cli.options import BetOption, GameArgument, Many, PaceOption, option
from analyzer.cli.terminal import Output, progress_bar, tell
from analyzer.errors import InputError
from analyzer.reading.changes import Changes

ORDERS = "changes, middle, lowest-volatility or highest-volatility."


def design(
    game: GameArgument = "standard",
    *,
    bet: BetOption = None,
    edge: Annotated[str, option("LOW..HIGH", "The house edge wanted: 4%..5%.")],
    vary: Annotated[Many, option("LINE=RANGE", "flush=2..5, straight_flush=30..60:5.")] = None,
    order: Annotated[str, option("ORDER", ORDERS, "--order")] = "changes",
    limit: Annotated[int, option("N", "How many tables to show.")] = 10,
    save: Annotated[str | None, option("FILE", "Save a match as a game file.")] = None,
    choose: Annotated[int, option("N", "The number of the match to save.")] = 1,
    output: Output,
    changes: Changes,
) -> None:
    """Find the paytables that give a chosen house edge.

    \b
    Examples:
      threecard design --bet pair_plus --edge 4%..5% --save retuned.toml
      threecard design 40-30-6-4-1 --edge 4%..5% --vary flush=2..5 --vary straight=4..7
    """
    from analyzer.writing.gamefile import check_no_edit_is_lost
    from analyzer.writing.pages.designing import design_page
    from analyzer.writing.unused import unused

    if save:
        check_no_edit_is_lost(game, save)
    loaded = analyzer.load(game, **changes)
    found = analyzer.design(loaded, bet, edge=edge, vary=vary or (), order=order, limit=limit)
    if not save and choose != 1:
        tell(["--choose has no effect without --save."])
    elif save and not found.tables:
        tell([f"Nothing matches, so {save} was not written."])
    elif save and not 1 <= choose <= len(found.tables):
        raise InputError(
            f"--choose: give a number from 1 to {len(found.tables)}, or raise --limit."
        )
    elif save:
        analyzer.save(found.tables[choose - 1].game, save)
        tell([save], "saved")
    output.show(design_page(found), unused([loaded], reach="bet", bets=[found.current.bet]))


def formula(
    game: GameArgument = "standard",
    *,
    bet: BetOption = None,
    solve: Annotated[str | None, option("LINE", "Solve for this line, not for each.")] = None,
    edge: Annotated[str, option("RATE", "The house edge to solve for.")] = "0%",
    output: Output,
    changes: Changes,
) -> None:
    """Write the house edge as a formula in the pays, and solve it.

    \b
    Examples:
      threecard formula --bet pair_plus --format latex
      threecard formula 40-30-6-3-1 --solve straight_flush --edge 5%
    """
    from analyzer.writing.pages.designing import formula_page
    from analyzer.writing.unused import unused

    loaded = analyzer.load(game, **changes)
    found = analyzer.formula(loaded, bet, solve=solve, edge=edge)
    output.show(formula_page(found), unused([loaded], reach="bet", bets=[found.analysis.bet]))


def risk(
    game: GameArgument = "standard",
    *,
    rounds: Annotated[str, option("N", "The rounds in the session.")],
    bankroll: Annotated[str | None, option("MONEY", "Stop when this runs out.")] = None,
    banker: Annotated[bool, typer.Option("--banker", help="Take the bank's side.")] = False,
    ruin: Annotated[
        str | None, option("RATE", "Find the bankrolls with this risk of ruin.")
    ] = None,
    rounds_per_hour: PaceOption = None,
    output: Output,
    changes: Changes,
) -> None:
    """Show what many rounds do to a player's or a bank's money.

    \b
    Examples:
      threecard risk --stake ante=10 --rounds 200 --bankroll 300
      threecard risk --stake pair_plus=5 --rounds 500 --banker --ruin 1%
    """
    from analyzer.writing.pages.risk import risk_page
    from analyzer.writing.unused import unused

    loaded = analyzer.load(game, **changes)
    with progress_bar("Convolving") as progress:
        found = analyzer.risk(
            loaded,
            rounds,
            bankroll=bankroll,
            banker=banker,
            ruin=ruin,
            rounds_per_hour=rounds_per_hour,
            progress=progress,
        )
    output.show(risk_page(found), unused([loaded], reach="table", bets=[]))

"""Commands that test a running game."""

from typing import Annotated

import typer

import analyzer
from analyzer.cli.options import GameArgument, Many, option
from analyzer.cli.terminal import Output, progress_bar, tell, write
from analyzer.errors import InputError
from analyzer.reading.changes import Changes

# The decision is given, and envy pays rest on other players' cards.
NOT_IN_A_SETTLEMENT = ("strategy.threshold", "table.players")


def settle(
    game: GameArgument = "standard",
    *,
    player: Annotated[str, option("CARDS", "The player's hand.")],
    dealer: Annotated[str, option("CARDS", "The dealer's hand.")],
    fold: Annotated[bool, typer.Option("--fold", help="The player folds.")] = False,
    size: Annotated[
        str | None, option("N", "The Play in Antes; by default the least allowed.", "--raise")
    ] = None,
    output: Output,
    changes: Changes,
) -> None:
    """Settle one round, and say why.

    \b
    Examples:
      threecard settle --player "Ks Qs Jh" --dealer "Ac 9d 4h"
      threecard settle --player "9c 6d 3h" --dealer "Ks 7d 2c" --fold --stake ante=10
    """
    from analyzer.writing.pages.settlement import settlement_page
    from analyzer.writing.unused import unused

    loaded = analyzer.load(game, **changes)
    settled = analyzer.settle(loaded, player, dealer, fold=fold, raise_=size)
    output.show(
        settlement_page(settled),
        unused([settled.game], reach="seat", bets=[], but=NOT_IN_A_SETTLEMENT),
    )


def vectors(
    game: GameArgument = "standard",
    random: Annotated[int, option("N", "Add this many random rounds.")] = 0,
    seed: Annotated[int, option("N", "The seed of the random rounds.")] = 0,
    format: Annotated[str, option("FORMAT", "One of csv, jsonl, json.", "--format")] = "csv",
    *,
    changes: Changes,
) -> None:
    """Print test cases for another implementation of the game.

    \b
    Examples:
      threecard vectors house.toml > cases.csv
      threecard vectors --random 1000 --seed 7 --format json
    """
    from analyzer.writing.unused import unused

    loaded = analyzer.load(game, **changes)
    lines = analyzer.vector_lines(
        analyzer.vectors(loaded, random=random, seed=seed), format.lower()
    )
    tell(
        (
            *loaded.notes,
            *unused([loaded.with_unit_stakes()], reach="seat", bets=[], but=["table.players"]),
        )
    )
    write(lines)


def audit(
    log: Annotated[
        str, typer.Argument(metavar="LOG", help="CSV, JSON or JSON Lines, gzipped or not, or -.")
    ],
    game: GameArgument = "standard",
    column: Annotated[
        Many, option("FIELD=NAME", "The log's name for a column: net=Profit.")
    ] = None,
    decimal: Annotated[
        str | None, option("MARK", 'The decimal mark, "." or ",", if in doubt.')
    ] = None,
    limit: Annotated[int, option("N", "How many bad rounds of each kind to list.")] = 1000,
    selected: Annotated[
        bool, typer.Option("--selected", help="The rounds were picked out or made up.")
    ] = False,
    *,
    output: Output,
    changes: Changes,
) -> None:
    """Settle a log again; exit 1 on a wrong round or an unfair deal.

    \b
    Examples:
      threecard audit rounds.csv.gz house.toml
      threecard audit rounds.csv --column net=Profit --column decision=Move
    """
    from analyzer.writing.pages.audit import audit_page
    from analyzer.writing.unused import unused

    if log == game == "-":
        raise InputError("the log and the game cannot both be standard input. Put one in a file.")
    loaded = analyzer.load(game, **changes)
    with progress_bar("Auditing") as progress:
        found = analyzer.audit(
            log,
            loaded,
            columns=column or (),
            decimal=decimal,
            limit=limit,
            selected=selected,
            progress=progress,
        )
    every_bet = loaded._replace(stakes={}).with_unit_stakes()
    output.show(
        audit_page(found), unused([every_bet], reach="seat", but=NOT_IN_A_SETTLEMENT), ok=found.ok
    )

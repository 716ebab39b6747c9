"""The commands. Each turns its options into a call of the library, and prints the result."""

import os
from typing import TYPE_CHECKING, Annotated

import typer

import analyzer
from analyzer.analysis.assumptions import Reach, unused
from analyzer.cli.options import (
    GAME_HELP,
    BetOption,
    ColumnsOption,
    FormatOption,
    GameArgument,
    GamesArgument,
    GroupOption,
    Many,
    Output,
    PaceOption,
    PlacesOption,
    RatesOption,
    SeenOption,
    option,
    progress_bar,
    tell,
    write,
)
from analyzer.commands.load import Changes, draft, reading_of, without_folders
from analyzer.commands.read import Reading
from analyzer.commands.save import check_no_edit_is_lost, check_not_read
from analyzer.errors import InputError, at_argument
from analyzer.exact import parse_whole
from analyzer.files import MAX_BYTES, decode, read_bytes
from analyzer.game.model import Game
from analyzer.game.paytable import ANTE_PLAY
from analyzer.gamefiles.catalog import is_published
from analyzer.gamefiles.remarks import notes_of
from analyzer.output.document import Layout
from analyzer.output.formats import checked_places, format_named
from analyzer.publish.command import as_arguments

if TYPE_CHECKING:
    from analyzer.web.state import WrittenGame

# The command that serves the page.


def serve(
    game: GameArgument = "standard",
    port: Annotated[str, option("N", "The port; 0 takes a free one.", "--port")] = "8221",
    host: Annotated[
        str, option("ADDRESS", "Where to listen; 0.0.0.0 lets others in.", "--host")
    ] = "127.0.0.1",
    allow_host: Annotated[Many, option("NAME", "A further name to answer to.")] = None,
    no_open: Annotated[bool, typer.Option("--no-open", help="Open no browser.")] = False,
    *,
    changes: Changes,
) -> None:
    """Open the analyzer as a page in your browser.

    \b
    Examples:
      threecard serve
      threecard serve house.toml --port 8000 --no-open
    """
    import threading
    import webbrowser

    from analyzer.web.server import Server

    with at_argument("port"):
        number = parse_whole(port, 0, 65535)
    if not (host := host.strip("[] ")):  # to the system it would mean every address
        raise InputError("--host is empty. Leave it out, or give an address such as 0.0.0.0.")
    server = Server(_opening(game, changes), host, number, allow_host or ())
    write([f"{server.address}\n"])
    if server.is_shared:
        others = server.address_for_others
        tell([f"anyone who can reach this machine can use {others}, with no password."])
    tell(["the page runs until you press Ctrl+C."])
    if not no_open:
        threading.Thread(target=webbrowser.open, args=[server.address], daemon=True).start()
    server.run()


def _opening(source: str, changes: Changes) -> "WrittenGame":
    from analyzer.web.state import WrittenGame

    reading = reading_of(source, changes)
    game = draft(reading, source, changes).checked()
    if remarks := game.remarks:  # a link must not give away the folder of a file
        game = game._replace(remarks=remarks._replace(source=os.path.basename(remarks.source)))
    is_toml = source.lower().endswith(".toml") and os.path.isfile(source)
    commented = decode(read_bytes(source, MAX_BYTES)) if is_toml else ""
    return WrittenGame.of(
        game, published=reading.published and is_published(game), commented=commented
    )


# Commands that analyze a game.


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

    loaded = analyzer.load(game, **changes)
    output.show(
        analyzer.analyze(loaded), unused([loaded], reach="table"), Layout.of(columns, group)
    )


ODDS_COLUMNS = (
    "Any of hand, category, combinations, probability, unqualified, win, tie, lose, play, value, "
    "return, decision, unqualified_deals, win_deals, tie_deals, lose_deals."
)


def odds(
    game: GameArgument = "standard",
    by: Annotated[str, option("ROWS", "One of category, ranks, suits, dealer.", "--by")] = "ranks",
    seen: SeenOption = None,
    columns: Annotated[str | None, option("A,B,C", ODDS_COLUMNS)] = None,
    *,
    output: Output,
    changes: Changes,
) -> None:
    """Show how often each hand wins, and what it is worth.

    \b
    Examples:
      threecard odds --by category
      threecard odds --by suits --format csv
      threecard odds hole-card --seen Kc
    """

    loaded = analyzer.load(game, **changes)
    output.show(
        analyzer.odds(loaded, by, seen=seen), _beside_the_ante(loaded, "bet"), Layout.of(columns)
    )


def _beside_the_ante(game: Game, reach: Reach) -> list[str]:
    return unused([game], reach=reach, bets=[bet for bet in game.bets if bet == ANTE_PLAY])


def strategy(
    game: GameArgument = "standard",
    hand: Annotated[
        str | None,
        option("CARDS", "Explain the decision for this hand: cards, or ranks such as Q-6-4."),
    ] = None,
    seen: SeenOption = None,
    *,
    output: Output,
    changes: Changes,
) -> None:
    """Derive when to play and when to fold.

    \b
    Examples:
      threecard strategy --set rules.ties=player
      threecard strategy --hand Q-6-4
      threecard strategy face-up --hand "Qs 9h 2d" --seen Qc
    """

    loaded = analyzer.load(game, **changes)
    left_out = _beside_the_ante(loaded, "seat")
    if hand is not None:
        output.show(analyzer.advise(loaded, hand, seen), left_out)
    elif seen is not None:
        raise InputError('--seen goes with a hand. Add one, as in --hand "Qs 6h 4d".')
    else:
        output.show(analyzer.strategy(loaded), left_out)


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

    loaded = analyzer.load(game, **changes)
    tell(loaded.notes)
    counts = analyzer.hands(loaded, six=six or output.table == "six_card_hands")
    output.show(counts, unused([loaded], reach="bet", bets=[]), Layout.of(columns))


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

    if name is not None and output.format == "text" and not output.table:
        write([analyzer.catalog_text(name)])
    else:
        output.show(analyzer.published(bet, name))


def verify(game: GameArgument = "standard", *, output: Output, changes: Changes) -> None:
    """Recount every deal one by one; exit 1 on a difference.

    \b
    Examples:
      threecard verify
      threecard verify house.toml
    """

    loaded = analyzer.load(game, **changes)
    with progress_bar("Recounting") as progress:
        verification = analyzer.verify(loaded, progress)
    output.show(verification, unused([loaded], reach="seat"))


# Commands that check a paytable as it was found.

_FIGURES = "edge, rtp, element_of_risk, hit_rate, std_dev"
SORTS = f"By {_FIGURES} or name. With a - before it, highest first."
COMPARED = f"Any of name, pays, rules, {_FIGURES}, loss_per_hour."


def read(
    source: Annotated[str, typer.Argument(metavar="FILE", help=GAME_HELP)],
    save: Annotated[str | None, option("FILE", "Save it as a game file.")] = None,
    *,
    output: Output,
    changes: Changes,
) -> None:
    """Show what is understood of a paste, a page, a spreadsheet or a document.

    \b
    Examples:
      threecard read rack-card.txt
      threecard read tables.xlsx --pick 2 --save house.toml
    """

    found = reading_of(source, changes)
    if save:
        check_no_edit_is_lost(source, save)
        analyzer.save(draft(found, source, changes), save)
        tell([save], "saved")
    if any(value for key, value in changes.items() if key != "read_as"):  # show it as it is saved
        found = Reading.of(draft(found, source, changes))
    output.show(found)


def validate(
    games: GamesArgument,
    claim: Annotated[Many, option("FIGURE=VALUE", "A stated figure to check.")] = None,
    min_edge: Annotated[Many, option("[BET=]RATE", "The least house edge allowed.")] = None,
    max_edge: Annotated[Many, option("[BET=]RATE", "The most house edge allowed.")] = None,
    min_rtp: Annotated[Many, option("[BET=]RATE", "The least return allowed.")] = None,
    max_rtp: Annotated[Many, option("[BET=]RATE", "The most return allowed.")] = None,
    approved: Annotated[Many, option("GAME", "The tables that are allowed.")] = None,
    minimum: Annotated[Many, option("GAME", "The least that each line may pay.")] = None,
    strict: Annotated[bool, typer.Option("--strict", help="Fail on a warning too.")] = False,
    *,
    output: Output,
    changes: Changes,
) -> None:
    """Check stated figures and your limits; exit 1 on an error.

    \b
    Examples:
      threecard validate 40-30-6-3-1 --claim pair_plus.house_edge=2.32%
      threecard validate sites/ --max-edge pair_plus=8% --approved approved.csv
    """
    from analyzer.commands.validate.result import notes_beside_findings

    changes["claims"] = claim or ()
    validation = analyzer.validate(
        games,
        min_edge=min_edge,
        max_edge=max_edge,
        min_rtp=min_rtp,
        max_rtp=max_rtp,
        approved=approved or (),
        minimum=minimum or (),
        strict=strict,
        **changes,
    )
    tell(notes_beside_findings(validation.lists))
    tell((f"{one.source}: {one.reason}" for one in validation.unreadable), "error")
    left_out = unused(validation.games, reach="seat")
    output.show(validation, left_out, status_if_failed=2 if validation.unreadable else 1)


def compare(
    games: GamesArgument,
    sort: Annotated[str | None, option("FIGURE", SORTS)] = None,
    columns: Annotated[str | None, option("A,B,C", COMPARED)] = None,
    rounds_per_hour: PaceOption = None,
    hours: Annotated[str | None, option("N", "Show what a table wins in this many hours.")] = None,
    change: Annotated[
        Many, option("KEY=VALUE", "Add the first game with this key changed.")
    ] = None,
    share: Annotated[
        str | None,
        option("RATE", "The later games replace the first in this share of rounds, unnoticed."),
    ] = None,
    *,
    output: Output,
    changes: Changes,
) -> None:
    """Show several paytables in one table, a row for each.

    \b
    Examples:
      threecard compare 40-30-6-3-1 40-30-6-4-1 --sort edge
      threecard compare approved.toml felt.txt rack-card.pdf
      threecard compare standard --change pair_plus.flush=3 --stake pair_plus=5 \\
        --rounds-per-hour 40 --hours 8760
    """

    loaded = analyzer.load_all(*games, **changes)
    comparison = analyzer.compare(
        loaded, rounds_per_hour, sort=sort, hours=hours, change=change or (), share=share
    )
    output.show(comparison, unused(comparison.games, reach="table"), Layout.of(columns))


# Commands that publish figures.


def cite(
    game: GameArgument = "standard",
    *,
    figure: Annotated[str, option("NAME", "Such as pair_plus.house_edge or round.mean.")],
    bare: Annotated[bool, typer.Option("--bare", help="Print the number alone.")] = False,
    full: Annotated[bool, typer.Option("--full", help="State every pay and rule.")] = False,
    format: FormatOption = "text",
    places: PlacesOption = None,
    rates: RatesOption = None,
    changes: Changes,
) -> None:
    """State one figure in a short sentence.

    \b
    Examples:
      threecard cite --figure ante_play.house_edge
      threecard cite 40-30-6-3-1 --figure pair_plus.house_edge --bare --places 2
    """

    format, loaded = format_named(format), analyzer.load(game, **changes)
    citation = analyzer.cite(loaded, figure, places=checked_places(places), full=full, rates=rates)
    cited = [bet for bet in loaded.bets if bet.name == citation.figure.name.owner]
    left_out = unused([loaded], reach="bet" if cited else "seat", bets=cited)
    tell((*loaded.notes, *citation.figure.notes, *left_out))
    write([citation.written(format, bare=bare), "\n"])


def sync(
    files: Annotated[
        Many, typer.Argument(metavar="FILE", help="A Markdown, MDX or HTML file.")
    ] = None,
    check: Annotated[bool, typer.Option("--check", help="Write nothing; exit 1 if stale.")] = False,
    hook: Annotated[
        str | None, option("ID", "Add the tracked pages of this pre-commit hook.")
    ] = None,
) -> None:
    """Fill the marked figures and tables of Markdown, MDX and HTML files.

    \b
    Examples:
      threecard sync README.md
      threecard sync --check README.md docs/*.md
    A marker:
      <!-- threecard figure=pair_plus.house_edge --><!-- /threecard -->
    """
    from analyzer.publish.sync import sync_lines

    if not files and not hook:
        raise InputError("name the files, as in threecard sync README.md.")
    if hook:
        from analyzer.publish.hook import tracked_pages

        files = [*(files or ()), *tracked_pages(hook, check=check)]
    synced = analyzer.sync(files or (), check=check)
    tell(synced.notes)
    write(f"{line}\n" for line in sync_lines(synced, check=check))
    if check and synced.stale:
        raise typer.Exit(1)


def report(
    games: Annotated[Many, typer.Argument(metavar="GAME", help=GAME_HELP)] = None,
    *,
    output: Annotated[str, option("FILE", "Ending in .html, .md or .xlsx.", "--output", "-o")],
    title: Annotated[str | None, option("TEXT", "The title, in place of the game's name.")] = None,
    author: Annotated[str | None, option("TEXT", "Who submits it.")] = None,
    date: Annotated[str | None, option("TEXT", "Its date, as you want it shown.")] = None,
    verify: Annotated[bool, typer.Option(help="Recount every deal, and say so.")] = True,
    columns: ColumnsOption = None,
    group: GroupOption = None,
    places: PlacesOption = None,
    rates: RatesOption = None,
    changes: Changes,
) -> None:
    """Write the mathematics report on one game or several.

    \b
    Examples:
      threecard report house.toml --output report.xlsx
      threecard report 40-30-6-4-1 40-30-6-3-1 --title "Pair Plus" -o report.html
    """
    from analyzer.commands.analyze import source_warnings

    check_not_read(without_folders(sources := games or ["standard"]), output)
    loaded = analyzer.load_all(*sources, **changes)
    tell((*notes_of(loaded), *unused(loaded, reach="table")))
    with progress_bar("Recounting") as progress:
        verification = analyzer.report(
            loaded,
            output,
            places=places,
            verify=verify,
            progress=progress,
            title=title,
            author=author,
            date=date,
            columns=columns,
            group=group,
            rates=rates,
            arguments=as_arguments(sources, changes),
        )
    tell((text for game in loaded for text in source_warnings(analyzer.analyze(game))), "warning")
    tell([output], "saved")
    if verification and not verification.ok:
        tell(["the recount differs from the analysis: do not use this report."], "error")
        raise typer.Exit(1)


# Commands that design a game.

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
    output.show(found, unused([loaded], reach="bet", bets=[found.current.bet]))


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

    loaded = analyzer.load(game, **changes)
    found = analyzer.formula(loaded, bet, solve=solve, edge=edge)
    output.show(found, unused([loaded], reach="bet", bets=[found.analysis.bet]))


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
    output.show(found, unused([loaded], reach="table", bets=[]))


# Commands that test a running game.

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

    loaded = analyzer.load(game, **changes)
    settled = analyzer.settle(loaded, player, dealer, fold=fold, raise_=size)
    output.show(
        settled,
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
    output.show(found, unused([every_bet], reach="seat", but=NOT_IN_A_SETTLEMENT))

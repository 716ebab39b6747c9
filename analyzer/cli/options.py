"""What the commands share: their options, and how they print."""

import inspect
import shutil
import sys
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager
from functools import wraps
from typing import Annotated, Any, NamedTuple

import typer

from analyzer.commands.load import Changes
from analyzer.english import key_of
from analyzer.errors import SINGULAR, Alert, InputError, Value, advice_as, as_typed
from analyzer.output.answer import Answer, document_for
from analyzer.output.document import AS_USUAL, Layout, wants_decimals
from analyzer.output.formats import FORMATS, checked_places, format_named
from analyzer.output.text import WIDTH, printable, render_text
from analyzer.progress import WATCHER, Progress, SlowWarning, silent

# Results to standard output; notes, progress and errors to standard error.

PATIENCE = 0.7  # seconds that a command runs before it shows progress
NARROWEST = 30  # columns


class Output(NamedTuple):
    format: str
    places: int | None
    table: str | None
    rates: str | None

    def show(
        self,
        result: Answer,
        notes: Iterable[str] = (),
        layout: Layout = AS_USUAL,
        status_if_failed: int = 1,
    ) -> None:
        """Print a result, and exit if it is that of a failed check."""
        document = document_for(result, self.format, self.table, layout).with_rates(self.rates)
        is_shown = self.format not in ("csv", "json")  # the others show an alert in the answer
        tell(n for n in (*document.notes, *notes) if not (is_shown and isinstance(n, Alert)))
        if self.format == "text":
            width = max(shutil.get_terminal_size((WIDTH, 0)).columns, NARROWEST)
            write([render_text(document, self.places, width)])
        else:
            write([FORMATS[self.format](document, self.places)])
        if not getattr(result, "ok", True):
            raise typer.Exit(status_if_failed)


def write(texts: Iterable[str]) -> None:
    sys.stdout.writelines(texts)
    sys.stdout.flush()


def tell(notes: Iterable[str], kind: str = "note") -> None:
    for note in notes:
        print(f"{kind}: " + "\n".join(map(printable, note.split("\n"))), file=sys.stderr)


class _ProgressBar:
    """One line on a terminal. The first work to show it keeps it, and wipes it when done."""

    def __init__(self) -> None:
        self._started, self._is_in_use = time.monotonic(), False
        self.warning = SlowWarning()

    @contextmanager
    def __call__(self, work: str) -> Iterator[Progress]:
        show: Progress | None = None

        def progress(done: float) -> None:
            nonlocal show
            if not self._is_in_use and time.monotonic() - self._started > PATIENCE:
                show = stack.enter_context(self._shown(work))
            if show:
                show(done)

        with ExitStack() as stack:
            yield self.warning.watching(work, progress if sys.stderr.isatty() else silent)

    @contextmanager
    def _shown(self, work: str) -> Iterator[Progress]:
        import rich.console  # it is slow to import, and quick work does without it
        import rich.progress

        terminal, self._is_in_use = rich.console.Console(stderr=True), True
        with rich.progress.Progress(console=terminal, transient=True, redirect_stdout=False) as bar:
            task = bar.add_task(work, total=1)
            yield lambda done: bar.update(task, completed=done)
        self._is_in_use = False


progress_bar = _ProgressBar()


# The options that commands share, and the decorator that gives them to a command.

GAME_HELP = "A catalog name, a shorthand such as 40-30-6-4-1, a file, or - for standard input."

GameArgument = Annotated[str, typer.Argument(metavar="GAME", help=GAME_HELP)]
GAMES_HELP = f"{GAME_HELP} A folder stands for every file below it."
GamesArgument = Annotated[list[str], typer.Argument(metavar="GAME", help=GAMES_HELP)]


def option(metavar: str, help: str, *names: str, panel: str | None = None) -> Any:
    return typer.Option(*names, metavar=metavar, help=help, rich_help_panel=panel)


def _of_game(metavar: str, help: str, *names: str) -> Any:
    return option(metavar, help, *names, panel="Change the game")


Many = list[str] | None
BetOption = Annotated[str | None, option("BET", "The bet, if the game has several.", "--bet")]
FormatOption = Annotated[str, option("FORMAT", f"One of {', '.join(FORMATS)}.", "--format")]
PlacesOption = Annotated[str | None, option("N", "Decimals shown; 4 for percentages.")]
RatesOption = Annotated[str | None, option("decimal", "Show 0.002172 in place of 0.2172%.")]
RETURN_COLUMNS = "Any of hand, pays, combinations, probability, one_in, return, true_odds, exact."
ColumnsOption = Annotated[str | None, option("A,B,C", RETURN_COLUMNS)]
GroupOption = Annotated[str | None, option("net", "Give the Ante a row for each net result.")]
SeenOption = Annotated[str | None, option("CARD", "The dealer's cards or groups that are seen.")]
PaceOption = Annotated[
    str | None, option("N", "Also show what one seat is expected to lose in an hour.")
]


def _changes(
    pays: Annotated[Many, _of_game("TABLE", "Replace or add a table: prime:4-3.", "--pays")] = None,
    ante_bonus: Annotated[str | None, _of_game("5-4-1", "Short for --pays ante_bonus:")] = None,
    pair_plus: Annotated[str | None, _of_game("PAYS", "Short for --pays pair_plus:")] = None,
    six_card_bonus: Annotated[
        str | None, _of_game("PAYS", "Short for --pays six_card_bonus:")
    ] = None,
    settings: Annotated[
        Many, _of_game("KEY=VALUE", "Set a key: rules.ties=player.", "--set")
    ] = None,
    stake: Annotated[Many, _of_game("BET=MONEY", "Stake a bet: ante=10.")] = None,
    threshold: Annotated[
        str | None, _of_game("HAND", "Play this hand or better, not best play.")
    ] = None,
    pick: Annotated[Many, _of_game("N", "Choose among a source's alternative tables.")] = None,
    read_as: Annotated[str | None, _of_game("BET", "The bet of a table with no heading.")] = None,
    accept_rules: Annotated[
        bool, _of_game("", "I have read the unread text; the rules are as shown.", "--accept-rules")
    ] = False,
) -> Changes:
    tables = {"ante_bonus": ante_bonus, "pair_plus": pair_plus, "six_card_bonus": six_card_bonus}
    return Changes(
        pays=[
            *(pays or ()),
            *(f"{name}:{text}" for name, text in tables.items() if text is not None),
        ],
        settings=settings or (),
        stakes=stake or (),
        threshold=threshold,
        pick=pick or (),
        read_as=read_as,
        accept_rules=accept_rules,
    )


def _output(
    format: FormatOption = "text",
    places: PlacesOption = None,
    rates: RatesOption = None,
    table: Annotated[str | None, option("NAME", "Print this table alone.", "--table")] = None,
) -> Output:
    wants_decimals(rates)  # a mistake is told before any long count
    return Output(format_named(format), checked_places(places), table and key_of(table), rates)


_BUNDLES: dict[object, Callable[..., object]] = {Changes: _changes, Output: _output}


def command(function: Callable[..., None]) -> Callable[..., None]:
    """Spread each `Changes` or `Output` parameter into its options, and exit 2 on bad input."""
    own = inspect.signature(function).parameters.values()
    bundles = {p.name: _BUNDLES[p.annotation] for p in own if p.annotation in (Changes, Output)}
    spread = {name: inspect.signature(make).parameters for name, make in bundles.items()}

    def as_option(name: str, value: Value) -> str:
        is_singular = name == "columns" and any(p.name == "column" for p in own)
        name = "column" if is_singular else SINGULAR.get(name, name)
        return f"--{name.rstrip('_').replace('_', '-')} {as_typed(value)}".rstrip()

    @wraps(function)
    def run(**values: Any) -> None:
        WATCHER.set(progress_bar)
        progress_bar.warning = SlowWarning(lambda note: tell([note]))
        try:
            with advice_as(as_option):
                for name, make in bundles.items():
                    values[name] = make(**{key: values.pop(key) for key in spread[name]})
                function(**values)
        except InputError as error:
            tell([str(error)], "error")
            raise typer.Exit(2) from None

    parameters = [p for p in own if p.name not in bundles]
    parameters += [p for bundle in spread.values() for p in bundle.values()]
    signature = inspect.Signature([p.replace(kind=p.KEYWORD_ONLY) for p in parameters])
    vars(run)["__signature__"] = signature
    run.__annotations__ = {p.name: p.annotation for p in parameters}
    return run

"""`report`: the mathematics report, as HTML, Markdown or a workbook."""

import datetime
import re
import shlex
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from pathlib import Path
from typing import NamedTuple

from analyzer import __version__
from analyzer.analysis.bets import (
    BetAnalysis,
    caveats,
    check_grouping,
    figures_table,
    hands_table,
    legend,
    return_chart,
    return_table,
    terms_of,
)
from analyzer.analysis.hands import DEALER_RESULTS
from analyzer.analysis.round import round_blocks, table_blocks
from analyzer.commands.analyze import Analysis, lines_table, source_blocks, source_warnings
from analyzer.commands.compare import Comparison, groups_of, named_apart
from analyzer.commands.load import Sources, fingerprint, games_of, one_or_more, without_folders
from analyzer.commands.odds import Odds
from analyzer.commands.risk import band_words, risk, risk_table, spread
from analyzer.commands.save import check_not_read
from analyzer.commands.settle import Settlement, settlement_blocks, settling
from analyzer.commands.strategy import strategy, strategy_blocks, threshold_chart
from analyzer.commands.validate import validate
from analyzer.commands.validate.result import Validation, notes_beside_findings, verdict
from analyzer.commands.vectors import vectors
from analyzer.commands.verify import Verification, verification_blocks
from analyzer.commands.verify import verify as recount
from analyzer.counting.lines import hands_dealt
from analyzer.english import capitalized, counted
from analyzer.errors import InputError
from analyzer.files import File
from analyzer.game.cards import hand_of, parse_cards
from analyzer.game.model import Game
from analyzer.game.paytable import ANTE_PLAY
from analyzer.game.rule_words import bet_rule, rules_words, shoe_words
from analyzer.game.settlement import ANTE, FOLD, NO_DECISION, PLAY
from analyzer.game.words import label
from analyzer.gamefiles.names import BET_MEASURES
from analyzer.gamefiles.remarks import unread_text
from analyzer.gamefiles.settings import MAX_TEXT
from analyzer.output.document import (
    AS_USUAL,
    Bars,
    Block,
    Cell,
    Code,
    ColumnNames,
    Cover,
    Document,
    Heading,
    Layout,
    Number,
    Paragraph,
    Table,
    rate,
    root,
    wants_decimals,
    whole,
)
from analyzer.output.formats import FORMATS, checked_places
from analyzer.progress import Progress, silent
from analyzer.publish.command import as_arguments, as_options, written_out
from analyzer.writing import check_writable, write_file


class Subject(NamedTuple):
    analysis: Analysis
    verification: Verification | None


class Topic(NamedTuple):
    title: str
    blocks: list[Block]


class Options(NamedTuple):
    cover: Cover = Cover("", "", "")
    layout: Layout = AS_USUAL
    places: int | None = None
    rates: str | None = None
    verify: bool = True
    arguments: Sequence[str] | None = None  # that name the games; else they are written out

    def command(self, games: list[Game], ending: str) -> str:
        """The file's own name is left out, so that equal reports have equal bytes."""
        options = as_options(
            **self.cover._asdict(),
            columns=",".join(self.layout.columns or ()),
            group=self.layout.group,
            places=self.places,
            rates=self.rates,
            no_verify=not self.verify,
            output=f"report{ending}",
        )
        return shlex.join(
            ["threecard", "report", *(self.arguments or map(written_out, games)), *options]
        )


MAX_GAMES = 100


def report(
    game: Sources,
    output: File,
    *,
    places: int | str | None = None,
    verify: bool = True,
    progress: Progress = silent,
    title: str | None = None,
    author: str | None = None,
    date: str | datetime.date | None = None,
    columns: ColumnNames = None,
    group: str | None = None,
    rates: str | None = None,
    arguments: Sequence[str] | None = None,
) -> Verification | None:
    """Write the report on one game or several, in the format of the file's ending.

    It returns what `verify` found: for several games, of the first that differs if any does.
    `arguments` are those that name the games in the command with which the report ends.
    """
    sources, places, ending = one_or_more(game), checked_places(places), Path(output).suffix.lower()
    if ending not in (".html", ".htm", ".md", ".xlsx"):
        raise InputError(f"{output}: the name of a report ends in .html, .md or .xlsx.")
    check_not_read(without_folders(sources), output)
    check_writable(output)
    cover = Cover(title or "", author or "", str(date or ""))
    if max(map(len, cover)) > MAX_TEXT:
        raise InputError(f"a title, author or date may have {MAX_TEXT:,} characters. Shorten it.")
    games, layout = games_of(sources), Layout.of(columns, group)
    wants_decimals(rates)  # a mistake is told before the long count
    options = Options(cover, layout, places, rates, verify, arguments or as_arguments(sources))
    data, verification = written(games, ending, options, progress)
    write_file(output, data)
    return verification


def written(
    games: list[Game], ending: str, options: Options, progress: Progress = silent
) -> tuple[bytes, Verification | None]:
    """The report's file, and what the recount found."""
    if not 1 <= len(games) <= MAX_GAMES:
        raise InputError(f"a report covers 1 to {MAX_GAMES} games, and this has {len(games):,}.")
    cover, layout, places, rates, verify, _ = options
    command, games = options.command(games, ending), named_apart(games)
    check_grouping(layout, [bet for one in games for bet in one.bets])

    def subject(nth: int, one: Game) -> Subject:
        analysis = Analysis(one.checked())
        if not verify:
            return Subject(analysis, None)
        return Subject(analysis, recount(one, lambda done: progress((nth + done) / len(games))))

    subjects = [subject(nth, one) for nth, one in enumerate(games)]
    document = Document([*contents(subjects, cover, layout), Code(command)]).with_rates(rates)
    if ending == ".xlsx":
        from analyzer.publish.workbook import xlsx_report

        data = xlsx_report([one.analysis for one in subjects], document, cover, places)
    elif ending == ".md":
        data = FORMATS["markdown"](document, places).encode()
    else:
        from analyzer.publish.html import html_report

        data = html_report(document, cover, places).encode()
    verifications = (one.verification for one in subjects if one.verification)
    return data, min(verifications, key=lambda verification: verification.ok, default=None)


# What the mathematics report says, and in which order, in any format.

MAY_BE_SHARED = ("Rules", "Method", "Strategy")


def contents(subjects: list[Subject], cover: Cover, layout: Layout) -> list[Block]:
    analyses = [subject.analysis for subject in subjects]
    validation = validate([analysis.game for analysis in analyses])
    name = "Three Card Poker paytables" if subjects[1:] else analyses[0].game.name
    blocks: list[Block] = [Heading(cover.title or name, 1)]
    if byline := ", ".join(filter(None, (cover.author, cover.date))):
        blocks.append(Paragraph(byline))
    blocks += [Paragraph(_purpose(analyses, cover)), *_warnings(subjects, validation)]
    blocks += [Heading("Summary"), *_summary(analyses), *_body(subjects, layout)]
    blocks += [Heading("Validation"), *validation.in_full()]
    blocks += _accepted(validation.games)
    notes = notes_beside_findings(validation.games)
    blocks += [Paragraph(f"Note on reading the game: {note}") for note in notes]
    made = f"Made by threecard {__version__}. This command makes the report again:"
    return [*blocks, *glossary(blocks), Paragraph(made)]


def _accepted(games: list[Game]) -> list[Block]:
    """The reader of a report has no source at hand, and must see what its writer waved through."""
    rows = dict.fromkeys(
        (game.placed(quote.place), quote.text)
        for game in games
        if game.rules_accepted
        for quote in unread_text(game)
    )
    lead = "This text was not understood, and was accepted as changing none of the rules above:"
    return [Paragraph(lead, warns=True), Table(("Place", "Accepted text"), [*rows])] if rows else []


def _purpose(analyses: list[Analysis], cover: Cover) -> str:
    about = "Three Card Poker"
    if analyses[1:]:
        about = f"{len(analyses)} paytables for {about}"
    elif cover.title:
        about += f" ({analyses[0].game.name})"
    return (
        f"A mathematics report on {about}. It is a calculation from the rules and pays below, "
        "and certifies nothing."
    )


def _warnings(subjects: list[Subject], validation: Validation) -> Iterator[Paragraph]:
    """Whatever is amiss stands on the first page, where it cannot be overlooked."""
    for analysis, verification in subjects:
        yield from (Paragraph(warning, warns=True) for warning in source_warnings(analysis))
        if verification and not verification.ok:
            warning = f"The recount of {analysis.game.name} differs: do not use its figures."
            yield Paragraph(warning, warns=True)
    if not validation.confirmed or validation.accepted:
        yield Paragraph(f"See Validation, below. {verdict(validation)}", warns=True)


def _summary(analyses: list[Analysis]) -> Iterator[Block]:
    tables = [one for analysis in analyses for one in analysis.bets.values()]
    if analyses[1:]:
        for group in groups_of(Comparison(tables)):
            yield from (Heading(group.bet.title, 3), *group.blocks(Layout()))
        return
    columns: dict[str, list[Cell]] = {
        "Bet": [one.bet.title for one in tables],
        "House edge": [rate(one.house_edge) for one in tables],
        "Element of risk": [rate(one.element_of_risk) for one in tables],
        "Return to player": [rate(one.rtp) for one in tables],
        "Hit rate": [rate(one.hit_rate) for one in tables],
        "Std dev": [root(one.variance) for one in tables],
    }
    if columns["Element of risk"] == columns["House edge"]:
        del columns["Element of risk"]
    yield Table.of_columns(columns)
    if analyses[0].game.has_cap_or_forfeit:
        yield Paragraph("Each figure is for that bet alone, before any cap or forfeit.")
    yield from source_blocks(analyses[0].game)


def _body(subjects: list[Subject], layout: Layout) -> Iterator[Block]:
    """Several games get a chapter each. What is the same for all is said once, before them."""
    chapters = [list(topics_of(subject, layout)) for subject in subjects]
    if not chapters[1:]:
        yield from _headed(chapters[0], level=2)
        return
    shared = [
        topic
        for topic in chapters[0]
        if topic.title in MAY_BE_SHARED and all(topic in chapter for chapter in chapters)
    ]
    yield from _headed(shared, level=2)
    for (analysis, _), chapter in zip(subjects, chapters, strict=True):
        yield from (Heading(analysis.game.name, opens_page=True), *source_blocks(analysis.game))
        yield from _headed((topic for topic in chapter if topic not in shared), level=3)


def _headed(topics: Iterable[Topic], level: int) -> Iterator[Block]:
    for title, blocks in topics:
        yield Heading(title, level)
        for block in blocks:
            yield Heading(block.text, level + 1) if isinstance(block, Heading) else block


# What a report says of one game.

SESSION = 200  # rounds
COLUMNS = ("hand", "pays", "true_odds", "combinations", "probability", "return")


def topics_of(subject: Subject, layout: Layout) -> Iterator[Topic]:
    analysis, game = subject.analysis, subject.analysis.game
    yield Topic("Rules", [*_rules(game)])
    yield Topic("Paytables", [*_paytables(game)])
    yield Topic("Worked examples", [*_examples(game)])
    yield Topic(
        "Method", [Paragraph(_method(game)), hands_table(hands_dealt(game.rules), Layout())]
    )
    if ANTE_PLAY in game.bets:
        yield Topic("Strategy", [*_strategy(game)])
        yield Topic("The odds of each hand", [*_odds(game)])
    for one in analysis.bets.values():
        yield Topic(one.bet.title, [*_bet(one, layout)])
    if analysis.round:
        yield Topic(
            "The whole round",
            [*round_blocks(analysis.round), *table_blocks(analysis.round), *_session(game)],
        )
    yield Topic("Verification", [*_verification(subject)])


def _rules(game: Game) -> Iterator[Block]:
    yield Paragraph(
        f"The player and the dealer get three cards each from {shoe_words(game.rules)}. Hands of "
        "one category are compared by rank, and suits never break a tie."
    )
    yield Paragraph(" ".join(bet_rule(game, bet) for bet in game.bets))
    yield Paragraph(rules_words(game))


def _paytables(game: Game) -> Iterator[Block]:
    if game.lines_in_use:
        yield lines_table(game)
    if game.parts_in_use():
        yield Paragraph("Each table pays only its first line that holds, from the top down.")
    for section in game.sections:
        pays = game.paytables[section.name]
        rows: list[list[Cell]] = [
            [label(line, game.titles), str(pay)] for line, pay in pays.items()
        ]
        yield Table((section.title, "Pays"), rows or [["No bonus", ""]])


def _examples(game: Game) -> Iterator[Block]:
    for title, settled in examples(game):
        yield from (Heading(title), *settlement_blocks(settled))


def _method(game: Game) -> str:
    shoe = game.rules.shoe
    choice = (
        " A hand takes the action that is worth most, and among equals the one that stakes least."
    )
    return (
        f"Each of the {shoe.hands:,} player hands was counted against each of the "
        f"{shoe.deals // shoe.hands:,} dealer hands that remain: {shoe.deals:,} equally likely "
        "deals. Nothing is sampled. Hands that are equal up to suits share a count."
        f"{choice * (ANTE_PLAY in game.bets and game.settings.threshold is None)} Figures are "
        "exact fractions, rounded once for display, except where marked approximate."
    )


def _verification(subject: Subject) -> Iterator[Block]:
    analysis, verification = subject
    yield from verification_blocks(verification) if verification else [Paragraph("It was not run.")]
    yield Paragraph(f"Fingerprint of the pays, rules and stakes: {fingerprint(analysis.game)}.")


def _strategy(game: Game) -> Iterator[Block]:
    guide = strategy(game)
    yield from strategy_blocks(guide)
    yield from threshold_chart(guide.strategy)


def _odds(game: Game) -> Iterator[Block]:
    """In two tables, since one would not fit on paper."""
    odds = Odds(game, "category", None)
    chances = Layout(("hand", "combinations", *DEALER_RESULTS))
    worths = Layout(("hand", "probability", "play", "decision", "value", "return"))
    yield from (*odds.player_blocks(chances, worths), *odds.dealer_blocks())


def _bet(one: BetAnalysis, layout: Layout) -> Iterator[Block]:
    yield from map(Paragraph, terms_of(one))
    yield return_table(one, layout, COLUMNS)
    yield from legend(one)
    yield return_chart(one, layout)
    yield figures_table(one)
    yield from map(Paragraph, caveats(one))
    spreads = [spread(one.distribution, 10**power) for power in range(3, 8)]
    ranges: list[list[Cell]] = [
        [
            whole(s.rounds),
            Number(s.low, "rate", 2),
            Number(s.high, "rate", 2),
            "convolution" if s.by_convolution else "normal curve",
        ]
        for s in spreads
    ]
    envy = ", without envy pays" if one.envy else ""
    yield Paragraph(f"The observed return falls in this range 95 times in 100 (approximate{envy}):")
    yield Table(("Rounds", "Low", "High", "Method"), ranges)


def _session(game: Game) -> Iterator[Block]:
    yield Heading(f"A session of {SESSION} rounds")
    try:
        session = risk(game, SESSION)
    except InputError as error:
        yield Paragraph(f"It is left out: {error}")
        return
    yield risk_table(session)
    bars = [(band_words(band), Number(band.chance, "rate", 1)) for band in session.histogram]
    losses = sum(band.high is not None and band.high <= 0 for band in session.histogram)
    yield Bars(
        f"The chance of each result after {SESSION} rounds (floating point)", bars, losses=losses
    )


# The rounds that a report works through.

# Ordinary deals make the clearest examples. A game that they do not serve takes test vectors.
PLAYED = (
    ("Ks Qs Jh", "Ac 9d 4h"),
    ("Kc 9d 4h", "8c 8d 2s"),
    ("Ac Td 5h", "Ad Th 5s"),
    ("Kc 9d 4h", "Jc 8d 3h"),
)
FOLDED, FOLDED_IF_LOW = ("9c 6d 3h", "Ks 7d 2c"), ("Ac Ad Ah", "Ks 7d 2c")
ENDS = {"win": "A win", "lose": "A loss", "tie": "A tie"}
UNQUALIFIED, A_FOLD = "The dealer does not qualify", "A fold"


def examples(game: Game) -> Iterator[tuple[str, Settlement]]:
    """Each end of a showdown, a fold, and each raise and each winning bet that these leave out."""
    game = game._replace(stakes={bet.stake: game.stake_or_unit(bet) for bet in game.bets})
    wanted = {_wins(bet.title) for bet in game.bets if bet != ANTE_PLAY}
    if ANTE_PLAY in game.bets:
        wanted |= {*ENDS.values(), UNQUALIFIED, A_FOLD, *map(_raises, game.raises)}
    else:
        wanted.add(ENDS["lose"])
    for settled in chain(_ordinary(game), _from_vectors(game)):
        if titles := [title for title in _titles(settled) if title in wanted]:
            yield titles[0], settled
            if not (wanted := wanted - set(titles)):
                return


def _wins(title: str) -> str:
    return f"A win on {title}"


def _raises(size: int) -> str:
    return f"A raise of {counted(size, 'Ante')}"


def _titles(settled: Settlement) -> Iterator[str]:
    """All that a round is an example of."""
    game, qualifies = settled.game, settled.showdown.qualifies
    if ANTE_PLAY not in game.bets:
        yield from [ENDS["lose"]] if settled.total < 0 else []
    elif settled.played:
        yield from (_end(settled) if qualifies else UNQUALIFIED, _raises(settled.action))
    else:
        yield A_FOLD
    yield from (_wins(bet.title) for bet in game.bets if settled.net.get(bet.name, 0) > 0)


def _end(settled: Settlement) -> str:
    """A win or a loss goes by the money, since a game's own wagers may pay the lower hand."""
    if settled.showdown.verdict == "tie":
        return ENDS["tie"]
    nets = settled.net[ANTE] + settled.net[PLAY], settled.total
    return ENDS["win"] if min(nets) > 0 else ENDS["lose"] if max(nets) < 0 else ""


def _ordinary(game: Game) -> Iterator[Settlement]:
    settle, has_ante = settling(game), ANTE_PLAY in game.bets
    folded = FOLDED_IF_LOW if game.rules.low_wins else FOLDED
    for deal in (*PLAYED, folded):
        player, dealer = (tuple(parse_cards(hand)) for hand in deal)
        actions = [FOLD] if deal == folded else game.raises_for(hand_of(player))
        if actions and game.rules.shoe.lacks(player + dealer) is None:
            yield settle(player, dealer, actions[0] if has_ante else NO_DECISION)


def _from_vectors(game: Game) -> Iterator[Settlement]:
    """Only the deals are wanted, so the bets need not be played as one."""
    settle = settling(game)
    apart = game.having(max_payout=None, fold_forfeits=())
    for _, case, _ in vectors(apart):
        yield settle(case.player, case.dealer, case.action)


# The terms that a report uses, defined.

_OF_FIGURES = {
    capitalized(measure.title): measure.meaning.format(unit="unit first staked")
    for measure in BET_MEASURES.values()
    if measure.meaning
}
TERMS = _OF_FIGURES | {
    "Best play": "for each hand, the choice with the highest expected result",
    "Combinations": "the number of equally likely ways in which an outcome can be dealt",
    "For 1": "the stake is part of the pay, so 5 for 1 is 4 to 1",
    "Meter": "the amount of the jackpot",
    "Mini royal": "ace, king and queen of one suit",
    "Push": "the stake comes back, with no win or loss",
    "Return": "in a table of outcomes, the net result times its probability",
    "To 1": "the pay is won for each unit staked, and the stake is kept",
    "True odds": "the odds against an outcome",
}


def glossary(blocks: Sequence[Block]) -> list[Block]:
    said = "\n".join(text for block in blocks for text in _texts(block))
    rows = [
        [term, f"{capitalized(meaning)}."]
        for term, meaning in sorted(TERMS.items())
        if re.search(rf"(?i)\b{re.escape(term)}(?:es)?\b(?!,\d)", said)
    ]
    return [Heading("Terms"), Table(("Term", "Meaning"), rows)]


def _texts(block: Block) -> Iterator[str]:
    if isinstance(block, Table):
        yield from (text for row in (block.headers, *block.texts(None)) for text in row)
    elif not isinstance(block, Bars):  # a chart uses only the words of its table
        yield block.text

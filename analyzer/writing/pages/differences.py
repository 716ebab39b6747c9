"""How compared tables differ, laid out as programs read it from CSV."""

from collections.abc import Sequence

from analyzer.counting.bets import BetAnalysis
from analyzer.game.bets import ANTE_PLAY
from analyzer.questions.compare import differing_lines
from analyzer.words.hands import label
from analyzer.writing.document import Cell, Table, rate, root
from analyzer.writing.gamefile import settings_of
from analyzer.writing.pages.common import pay_cell

SIDE_BY_SIDE = 4  # more tables than this run down the page instead
DEFAULTED = ("rules.", "table.", "strategy.")  # other keys are just absent


def differences(group: list[BetAnalysis], titles: list[str], more: dict[str, list[Cell]]) -> Table:
    section = group[0].bet.section
    rows: dict[str, Sequence[Cell]] = {
        label(line): [pay_cell(section.pay(one.pays, line)) for one in group]
        for line in differing_lines(section, (one.pays for one in group))
    }
    settings = [_settings(one) for one in group]
    for key in dict.fromkeys(key for own in settings for key in own):
        absent = "default" if key.startswith(DEFAULTED) else "-"
        values = [own.get(key, absent) for own in settings]
        if len(set(values)) > 1:
            rows[key] = values
    rows["House edge"] = [rate(one.house_edge) for one in group]
    rows["Hit rate"] = [rate(one.hit_rate) for one in group]
    rows["Std dev"] = [root(one.variance) for one in group]
    rows |= more
    return crossed("Table", list(rows), titles, [*zip(*rows.values(), strict=True)])


def _settings(one: BetAnalysis) -> dict[str, str]:
    game = one.game
    own = game._replace(
        paytables={
            section.name: game.paytables[section.name] for section in game.sections_of(one.bet)
        },
        stakes={},
        raises=game.raises if one.bet == ANTE_PLAY else {},
    )
    return dict(settings_of(own._replace(lines=own.lines_in_use)))


def crossed(
    corner: str, names: list[str], titles: list[str], columns: Sequence[Sequence[Cell]]
) -> Table:
    if len(columns) <= SIDE_BY_SIDE:
        return Table((corner, *titles), list(zip(names, *columns, strict=True)))
    return Table(
        ("Table", *names), [[t, *column] for t, column in zip(titles, columns, strict=True)]
    )

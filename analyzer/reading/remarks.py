"""What a source said beside its pays, as it bears on the game now in force."""

from analyzer.game.model import Game
from analyzer.game.stated import Remarks, StatedRule
from analyzer.reading.settings import with_others


def doubts(game: Game) -> list[str]:
    remarks = game.remarks or Remarks()
    return [remarks.placed(doubt) for doubt in remarks.doubts]


def unread_rules(game: Game) -> list[str]:
    return [(game.remarks or Remarks()).placed(rule) for rule in rules_not_in_force(game)]


def rules_not_in_force(game: Game) -> list[StatedRule]:
    stated = (game.remarks or Remarks()).rules
    return [r for r in stated if r.setting is None or with_others(game, [r.setting]) != game]


def noted(game: Game) -> Game:
    """The game, with a note on all in its source that needs attention."""
    if game.remarks is None:
        return game
    notes = map(game.remarks.placed, game.remarks.notes)
    return game._replace(notes=(*doubts(game), *unread_rules(game), *notes))

"""What a source said beside its pays, as it bears on the game now in force."""

from analyzer.game.model import Game
from analyzer.game.stated import Remarks
from analyzer.reading.settings import with_others


def doubts(game: Game) -> list[str]:
    remarks = game.remarks or Remarks()
    return [remarks.placed(doubt) for doubt in remarks.doubts]


def unread_rules(game: Game) -> list[str]:
    """The stated rules that are not the ones in force."""
    remarks = game.remarks or Remarks()
    return [
        remarks.placed(rule)
        for rule in remarks.rules
        if rule.setting is None or with_others(game, [rule.setting]) != game
    ]


def noted(game: Game) -> Game:
    """The game, with a note on all in its source that needs attention."""
    if game.remarks is None:
        return game
    notes = map(game.remarks.placed, game.remarks.notes)
    return game._replace(notes=(*doubts(game), *unread_rules(game), *notes))

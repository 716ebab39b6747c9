"""What a source said beside its pays, as it bears on the game now in force."""

from analyzer.game.model import Game
from analyzer.game.stated import StatedRule
from analyzer.reading.settings import with_setting


def doubts(game: Game) -> list[str]:
    remarks = game.stated
    return [remarks.placed(doubt) for doubt in remarks.doubts]


def unread_rules(game: Game) -> list[str]:
    return [game.stated.placed(rule) for rule in rules_not_in_force(game)]


def rules_not_in_force(game: Game) -> list[StatedRule]:
    stated = game.stated.rules
    return [r for r in stated if r.setting is None or with_setting(game, *r.setting) != game]


def noted(game: Game) -> Game:
    """The game, with a note on all in its source that needs attention."""
    if game.remarks is None:
        return game
    notes = map(game.remarks.placed, game.remarks.notes)
    return game._replace(notes=(*doubts(game), *unread_rules(game), *notes))

"""What a source said beside its pays, as it bears on the game now in force."""

from analyzer.counting.bets import BetAnalysis
from analyzer.game.bets import ANTE_PLAY
from analyzer.game.model import Game
from analyzer.game.stated import StatedRule
from analyzer.reading.settings import with_keys, with_setting


def doubts(game: Game) -> list[str]:
    return [game.stated.placed(doubt) for doubt in game.stated.doubts]


def unread_rules(game: Game) -> list[str]:
    return [game.stated.placed(rule) for rule in rules_not_in_force(game)]


def rules_not_in_force(game: Game) -> list[StatedRule]:
    return [rule for rule in game.stated.rules if not _is_in_force(game, rule)]


def _is_in_force(game: Game, rule: StatedRule) -> bool:
    if rule.setting is None:
        return False
    applied = with_setting(game, *rule.setting)
    if applied.threshold == game.threshold:
        return applied == game
    # It is advice on which hands to play, and that is true if it is best play.
    if ANTE_PLAY not in game.bets:
        return True
    best = None if game.gaps() else BetAnalysis(game._replace(threshold=None), ANTE_PLAY).strategy
    return best is not None and best.threshold == applied.threshold


def under_stated_rules(game: Game) -> Game | None:
    """The game as it would be with the source's rules applied, if that is another game."""
    applied = with_keys(game, [rule.setting for rule in rules_not_in_force(game) if rule.setting])
    return None if applied == game or applied.gaps() else applied


def noted(game: Game) -> Game:
    """The game, with a note on all in its source that needs attention."""
    if game.remarks is None:
        return game
    notes = map(game.remarks.placed, game.remarks.notes)
    return game._replace(notes=(*doubts(game), *unread_rules(game), *notes))

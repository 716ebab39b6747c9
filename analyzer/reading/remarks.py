"""What a source said beside its pays, as it bears on the game now in force."""

from analyzer.counting.bets import BetAnalysis
from analyzer.game.bets import ANTE_PLAY
from analyzer.game.model import Game
from analyzer.game.stated import StatedRule
from analyzer.reading.settings import with_keys, with_setting

ADVICE, BEST_PLAY = "which hands to play", "best play"  # as stated/rules.toml calls them


def doubts(game: Game) -> list[str]:
    return [game.stated.placed(doubt) for doubt in game.stated.doubts]


def unread_rules(game: Game) -> list[str]:
    return [game.stated.placed(rule) for rule in rules_not_in_force(game)]


def rules_not_in_force(game: Game) -> list[StatedRule]:
    return [left for rule in game.stated.rules if (left := _left_open(game, rule))]


def _left_open(game: Game, rule: StatedRule) -> StatedRule | None:
    if rule.setting is None:
        return rule
    applied = with_setting(game, *rule.setting)
    if rule.what not in (ADVICE, BEST_PLAY):
        return None if applied == game else rule
    if ANTE_PLAY not in game.bets or (rule.what == ADVICE and applied == game):
        return None
    best = None if game.gaps() else BetAnalysis(game._replace(threshold=None), ANTE_PLAY).strategy
    if best is None:
        return rule
    if best.threshold == applied.threshold:
        return None
    if rule.what == ADVICE:
        return rule
    # Following it would make the figures agree with it, but would not make it the best.
    truth = f"it is best to {best.chart}" if best.chart else "best play depends on what is seen"
    return rule._replace(setting=None, truth=f"under the rules in force, {truth}.")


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

"""When two games mean the same. Spelling does not count, and nor do the names of lines."""

from collections.abc import Mapping

from analyzer.game.bets import ENVY, Bet
from analyzer.game.conditions import Condition, Fact, Junction, Line, Relation, parts_of
from analyzer.game.model import Game
from analyzer.game.paytable import Paytable, PayValue, Section

TableMeant = frozenset[tuple[str, PayValue | None]]
PaysMeant = frozenset[tuple[str, TableMeant]]  # by section


def condition_meant(condition: Condition) -> str:
    """A text that is equal for two conditions which differ only in their names and spelling."""
    if isinstance(condition, Line):
        return condition_meant(condition.condition)
    if isinstance(condition, Relation):
        left, right = (
            ".".join(map(str, side)) if isinstance(side, Fact) else str(side)
            for side in (condition.fact, condition.other)
        )
        return f"{left} {condition.sign} {right}"
    word = condition.word if isinstance(condition, Junction) else "not"
    return f"{word}({', '.join(map(condition_meant, parts_of(condition)))})"


def table_meant(section: Section, pays: Paytable, added: Mapping[str, Line] = {}) -> TableMeant:
    """What each line is paid. One that was `added` goes by its place and its condition."""
    keys = {line: line for line in (*section.lines, *pays)}
    for place, (name, line) in enumerate(added.items()):
        keys[name] = f"{place}:{condition_meant(line)}"
    paid = ((key, section.pay(pays, line)) for line, key in keys.items())
    return frozenset((key, pay and pay.worth) for key, pay in paid)


def tables_meant(game: Game, sections: list[Section]) -> PaysMeant:
    def meant(section: Section, pays: Paytable) -> TableMeant:
        return table_meant(section, pays, {line: game.line(line) for line in section.added(pays)})

    return frozenset((s.name, meant(s, game.paytables[s.name])) for s in sections)


def pays_meant(game: Game, bet: Bet) -> PaysMeant:
    """Equal for two bets that pay alike, on all their wagers. Envy pays are no part of it."""
    return tables_meant(game, [section for section in game.sections_of(bet) if section != ENVY])


def raises_meant(game: Game) -> dict[int, str]:
    return {size: condition_meant(line) for size, line in game.allowed.items()}


def pay_alike(one: Game, other: Game) -> bool:
    """Whether they have the same tables and the same raises."""
    first, second = ((tables_meant(g, g.sections), raises_meant(g)) for g in (one, other))
    return first == second

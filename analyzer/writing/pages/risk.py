"""The page of `risk`."""

from fractions import Fraction

from analyzer.english import counted
from analyzer.exact import plain
from analyzer.game.bets import ANTE_PLAY, ENVY, PROGRESSIVE
from analyzer.questions.risk import Band, Risk
from analyzer.words.pays import about, money, stakes_words
from analyzer.writing.document import (
    Block,
    Cell,
    Document,
    Heading,
    Paragraph,
    Table,
    decimal,
    fraction,
    rate,
    root,
    whole,
)

BAR = 40
RESERVES = ("chance", "player", "banker")
FLOAT, APPROXIMATE = "floating point", "approximate"


def risk_page(risk: Risk) -> Document:
    intro = f"Stakes: {stakes_words(risk.game)}. {_whose(risk)}"
    if risk.bankroll is not None:
        intro += f" The bankroll is {money(risk.bankroll)}, and play stops once {_ruin(risk)}."
    if (
        PROGRESSIVE in risk.game.staked
        and risk.game.paytables.get(ENVY.name)
        and risk.game.players > 1
    ):
        intro += " Envy pays rest on cards outside the deal, and are left out."
    if any(bet in risk.game.staked for bet in risk.game.jackpot_bets):
        intro += f" The meter is taken as constant, at {about(risk.game.meter or Fraction(0))}."
    tallest = max(band.chance for band in risk.histogram)
    bars: list[list[Cell]] = [
        [band_words(band), rate(band.chance), "#" * round(BAR * band.chance / tallest)]
        for band in risk.histogram
    ]
    percentiles: list[list[Cell]] = [
        [f"{share}%", whole(v, signed=True)] for share, v in risk.percentiles.items()
    ]
    blocks: list[Block] = [
        Heading(f"{counted(risk.rounds, 'round')} of {risk.game.name}", 1),
        Paragraph(intro),
        risk_table(risk),
        Paragraph(_method(risk)),
        Table(("Percentile", "Result"), percentiles),
        Table(("Result", "Chance", ""), bars),
    ]
    data = {
        "rounds": risk.rounds,
        "side": "banker" if risk.banker else "player",
        "players": risk.game.players,
        "approximate": _is_approximate(risk),
        "bankroll": risk.bankroll,
        "mean": risk.mean,
        "variance": risk.variance,
        "std_dev": risk.std_dev,
        "p_ahead": risk.p_ahead,
        "risk_of_ruin": risk.risk_of_ruin,
        "rounds_played": risk.rounds_played,
        "percentiles": {str(share): float(value) for share, value in risk.percentiles.items()},
        "histogram": [band._asdict() for band in risk.histogram],
        "reserves": risk.reserves and {key: getattr(risk.reserves, key) for key in RESERVES},
        "loss_per_hour": risk.loss_per_hour,
    }
    notes = list(risk.game.notes)
    if risk.reserves and risk.reserves.why_none:
        notes.append(f"The bank's reserve is left out: {risk.reserves.why_none}")
    return Document(
        blocks, data | {"notes": notes + ([_method(risk)] if _is_approximate(risk) else [])}, notes
    )


def _ruin(risk: Risk) -> str:
    if risk.banker:
        return "it cannot pay a round"
    if ANTE_PLAY not in risk.game.staked:
        return "the stakes cannot be covered"
    play = "the largest Play bet" if risk.game.raises else "a Play bet"
    return f"the stakes and {play} cannot be covered"


def _whose(risk: Risk) -> str:
    if (seats := risk.game.players) == 1:
        return f"Results are those of the {'bank' if risk.banker else 'player'}."
    if risk.banker:
        return f"Results are those of the bank, against {seats} players who each stake this."
    return f"Results are those of one of the {seats} players."


def _has_many_seats(risk: Risk) -> bool:
    """Two seats are counted exactly."""
    has_bank = risk.banker or (risk.reserves is not None and risk.reserves.banker is not None)
    return risk.game.players > 2 and has_bank


def _is_approximate(risk: Risk) -> bool:
    return _has_many_seats(risk) or risk.rounded_meter is not None


def _method(risk: Risk) -> str:
    exactly = "come from a convolution in floating point, good to 1e-9."
    if risk.rounded_meter is not None:
        exactly = f"are approximate: they are for a meter of {money(risk.rounded_meter)}."
    if not _has_many_seats(risk):
        return f"Chances and percentiles {exactly}"
    is_said = not risk.banker or risk.rounded_meter is not None
    whose = "Chances" if risk.banker else "The player's chances"
    return (f"{whose} and percentiles {exactly} " if is_said else "") + (
        "The bank's chances, percentiles and reserves are approximate: seats are taken as "
        "independent given the dealer's hand, but for the cards that each two of them cannot both "
        "hold. That keeps the mean and the variance of a round exact."
    )


def risk_table(risk: Risk) -> Table:
    is_exact, seats = isinstance(risk.mean, Fraction), risk.game.players
    of_the_bank = APPROXIMATE if _is_approximate(risk) else FLOAT
    of_the_player = FLOAT if risk.rounded_meter is None else APPROXIMATE
    method = of_the_bank if risk.banker else of_the_player
    rows: list[list[Cell]] = [
        [
            "Expected result",
            decimal(risk.mean, 2, signed=True),
            fraction(Fraction(risk.mean)) if is_exact else method,
        ],
        [
            "Standard deviation",
            root(risk.variance, 2),
            "from the exact variance" if is_exact else method,
        ],
        ["Chance of ending ahead", rate(risk.p_ahead), method],
    ]
    if risk.risk_of_ruin is not None and risk.rounds_played is not None:
        rows.append(["Risk of ruin", rate(risk.risk_of_ruin), method])
        rows.append(["Rounds played, on average", decimal(risk.rounds_played, 1), method])
    if risk.reserves:
        ruin = f"for at most {plain(risk.reserves.chance * 100)}% ruin"
        rows.append([f"Player's bankroll {ruin}", whole(risk.reserves.player), of_the_player])
        against = f" against {seats} players" if seats > 1 else ""
        if risk.reserves.banker is not None:
            rows.append([f"Bank{against} {ruin}", whole(risk.reserves.banker), of_the_bank])
    if risk.loss_per_hour is not None:
        loss = risk.loss_per_hour
        rows.append(["Player's theoretical loss per hour", decimal(loss, 2), fraction(loss)])
        if seats > 1:
            rows.append(
                [f"That of all {seats} players", decimal(seats * loss, 2), fraction(seats * loss)]
            )
    return Table(("Figure", "Value", "Exact"), rows)


def band_words(band: Band) -> str:
    if band.low is None:
        return "any" if band.high is None else f"below {money(band.high)}"
    if band.high is None:
        return f"{money(band.low)} or more"
    return f"{money(band.low)} to under {money(band.high)}"

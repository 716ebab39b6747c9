"""Every sentence of a source is used, idle or unread, and the verdict accounts for all of them.

The true figures are those published by Michael Shackleford (wizardofodds.com, Three Card Poker).
"""

import re
import tomllib
from importlib.resources import files

import pytest
from hypothesis import given
from hypothesis import strategies as st

import analyzer
from analyzer.paste.rules import words_of
from effort import examples
from pastes import BONUS, lines, pair_plus

CARD = f"Ante Bonus / {BONUS} / The house edge on the Ante is 3.37%. /  / {pair_plus()} / "
TABLES = f"Ante Bonus / {BONUS} /  / {pair_plus()} / "


def validated(sample, **changes):
    return analyzer.validate(analyzer.load_all(lines(sample), **changes))


def codes(validation):
    return {finding.code for finding in validation.findings}


def stated(validation):
    rules = validation.to_dict()["rules"]
    return {f"{rule['key']}={rule['value']}" for rule in rules if rule["basis"] == "stated"}


def book(name):
    return tomllib.loads((files("analyzer.paste") / name).read_text("utf-8"))


RACK_CARD = """THREE CARD POKER
Four Kings Hotel & Casino
Heron Point, Las Vegas

How to Play
Place an Ante bet. You and the dealer each receive three cards.
Look at your cards, then fold or place a Play bet equal to your Ante.
Dealer must have Queen high or better to qualify.
If the dealer does not qualify:
• The Ante pays even money
• The Play bet is returned
If the dealer qualifies and your hand wins, both bets pay 1:1. Ties push.

Hand Rankings
1. Straight flush: three suited cards in sequence
2. Three of a kind
3. Straight
4. Flush
5. Pair
6. High card

ANTE BONUS
Straight flush 5 to 1
Three of a kind 4 to 1
Straight 1 to 1
The Ante Bonus is paid even if the dealer wins.

PAIR PLUS
Hand              Pays
Straight flush    40 to 1
Three of a kind   30 to 1
Straight          6 to 1
Flush             3 to 1
Pair              1 to 1
Pair Plus pays on a pair or better, regardless of the dealer's hand. Win up to 40 to 1!
The house edge on Pair Plus is 7.28%.[3]

Played with one 52-card deck. Minimum bet $5, maximum bet $500.
Open 24/7. Must be 21 or older. Please play responsibly. Members get 10% off at the buffet.
Malfunction voids all pays and plays. Rules subject to change without notice.
Gambling problem? Call 1-800-555-0100. www.example.com © 2026
"""


def test_an_ordinary_rack_card_needs_no_flag(cli):
    verdict = cli.json("validate - --strict", stdin=RACK_CARD)
    assert (verdict["confirmed"], verdict["unread"], len(verdict["checked"])) == (True, [], 1)
    assumed = [rule["key"] for rule in verdict["rules"] if rule["basis"] == "assumed"]
    assert assumed == ["rules.ace_low", "rules.sees", "rules.fold_forfeits", "table.max_payout"]
    assert cli("analyze -", stdin=RACK_CARD).stderr == ""


RULES = {
    "The dealer needs king high or better to qualify.": "rules.qualifier=K",
    "Dealer qualifies with Jack-high.": "rules.qualifier=J",
    "Qualifying hand | King high": "rules.qualifier=K",
    "The dealer needs Q-6-4 or better to qualify.": "rules.qualifier=Q-6-4",
    "The dealer always qualifies.": "rules.qualifier=none",
    "Der Geber braucht mindestens einen König.": "rules.qualifier=K",
    "If the hands are equal, the dealer wins.": "rules.ties=dealer",
    "The dealer wins all ties.": "rules.ties=dealer",
    "Ties go to the player.": "rules.ties=player",
    "En cas d'égalité, la banque gagne.": "rules.ties=dealer",
    "Your Ante is returned when the dealer fails to qualify.": "rules.unqualified_ante=push",
    "Dealer does not qualify: / • Ante pushes": "rules.unqualified_ante=push",
    "If the dealer doesn't qualify, both bets are returned.": "rules.unqualified_ante=push rules.unqualified_play=push",
    "If the dealer does not qualify, the Ante and the Play both win.": "rules.unqualified_ante=win rules.unqualified_play=win",
    "The Ante Bonus is paid only if you beat the dealer.": "rules.ante_bonus_on=win",
    "Aces are high only.": "rules.ace_low=none",
    "A-2-3 is the second highest straight.": "rules.ace_low=second",
    "Three of a kind beats a straight flush.": "rules.ranking=teen_patti",
    "Hands / Trips / Straight flush / Straight / Flush / Pair": "rules.ranking=teen_patti",
    "Deuces wild": "rules.wild=2",
    "Twos and jacks are wild.": "rules.wild=2,J",
    "One joker is added to the deck. Jokers are wild.": "rules.jokers=1",
    "The tens are removed from the deck.": "rules.stripped=T",
    "A flush beats a straight.": "rules.order=straight_flush,three_of_a_kind,flush,straight,pair,high_card",
    "Hands / Straight flush / Trips / Flush / Straight / Pair": "rules.order=straight_flush,three_of_a_kind,flush,straight,pair,high_card",
    "A flush beats a straight. Three of a kind beats a straight flush.": "rules.order=three_of_a_kind,straight_flush,flush,straight,pair,high_card",
    "The lowest hand wins. The dealer qualifies with king high or lower.": "rules.low_wins=true rules.qualifier=K",
    "A joker is added to the deck.": "rules.jokers=1",
    "Played with a 54-card deck, including two jokers.": "rules.jokers=2",
    "Played with a Spanish deck (no tens).": "rules.stripped=T",
    "If you fold, you lose half your Ante.": "rules.fold_loses=50%",
    "A fold loses half the Ante.": "rules.fold_loses=50%",
    "Two of the dealer's cards are exposed.": "rules.sees=card rules.sees_cards=2",
    "The game is dealt from six decks.": "rules.decks=6",
    "One of the dealer's cards is dealt face up.": "rules.sees=card",
    "If you fold, you lose your Ante and Pair Plus.": "rules.fold_forfeits=pair_plus",
    "No hand will be paid more than $10,000.": "table.max_payout=10000",
    "Aggregate payout: $25,000 per player.": "table.max_payout=25000",
    "The dealer plays with king high, and ties lose.": "rules.qualifier=K rules.ties=dealer",
}


@pytest.mark.parametrize(("said", "settings"), RULES.items())
def test_a_rule_that_is_understood_is_applied_as_its_setting_would_be(said, settings):
    game, validation = analyzer.load(lines(f"{TABLES} / {said}")), validated(f"{TABLES} / {said}")
    by_hand = analyzer.load("5-4-1", pays=["40-30-6-3-1"], settings=settings.split())
    assert analyzer.fingerprint(game) == analyzer.fingerprint(by_hand)
    assert stated(validation) == set(settings.split())
    assert codes(validation) <= {"player_advantage", "inverted_pays"}


def test_every_answer_follows_a_stated_rule_and_says_where_it_came_from(cli, write):
    write("t.txt", lines(f"Ante Bonus / {BONUS} / Ties go to the player."))
    assert cli("cite t.txt --figure ante.house_edge --bare --places 2").stdout == "3.24%\n"
    ran = cli("analyze t.txt")
    assert 'line 5: "Ties go to the player.": applied, as rules.ties=player' in ran.stderr
    assert "Stated by the source: the player wins a tie (line 5)." in ran.stdout
    rules = cli.json("read t.txt --set rules.decks=1")["rules"]
    assert {"key": "rules.ties", "value": "player", "basis": "stated", "line": 5} in rules
    assert {"key": "rules.decks", "value": "1", "basis": "given", "line": None} in rules
    assert {rule["basis"] for rule in cli.json("validate standard")["rules"]} == {"given"}


UNREAD = [
    "The dealer stays in on any face card.",
    "A standoff goes our way.",
    "Pair Plus is settled only after you have beaten the dealer.",
    "Some casinos let ties lose.",
    "Ties lose?",
    "In the U.S. ties lose.",
    "The dealer needs A-K to qualify.",
    "The dealer qualifies with king high / on the upper floor.",
    "Ante Bonus on winning hands",
    "The Ante Bonus is paid at Pair Plus odds",
    "Face Up Three Card Poker",
    "The house edge on the Ante is 3.37% and the player wins draws.",
    "Maximum payout $0.",
    "Other casinos / Ties lose.",
    "Pontoon / Eight decks are used.",
    "Blackjack / Eight decks are used.",
    "For members: / Ties win.",
    "We ran a promotion in May. Ties go to the player.",
    "If the dealer does not qualify, the Ante wins. The Play pays 1 to 1.",
    "Two decks are used.",  # they may be dealt in turn
    "[ ] Ties go to the player",
    "Option B / Ties go to the player.",
    "Ties push. Upstairs only.",
    "You win $7.28 per $100.",
    "The player keeps 7.28%.",
    "Both bets have a house edge of 7.28%.",
    "The house edge on the Ante is 3.37% regardless of strategy.",
    "Ties push the Play bet and the Ante wins.",
    "Optional rules / Ties go to the player.",
    "The dealer shows K-8-3. The dealer qualifies with king high.",
    "In Macau it is different. The dealer wins ties.",
    "Sign up for free spins. Max win £100.",
    "Max win: 40",
    "Player: 9-9-2",
    "Tasapelissä talo voittaa.",
    "Uavgjort taper.",
    "La parité est pour la maison.",
    "PRZY REMISIE WYGRYWA KASYNO",
    "При ничьей побеждает дилер.",
    "引き分けは負け",
]


@pytest.mark.parametrize("said", UNREAD)
def test_what_is_not_understood_is_quoted_and_applies_nothing(said):
    validation = validated(f"{CARD} / {said}")
    assert (validation.confirmed, codes(validation)) == (False, {"unread_text"})
    assert said.replace(" / ", " ").endswith(validation.to_dict()["unread"][-1]["text"])
    assert validation.games[0].rules == analyzer.load().rules
    assert validated(f"{CARD} / {said}", accept_rules=True).confirmed


@pytest.mark.parametrize(
    ("old", "new", "note"),
    [
        ("Flush 3", "Flush* 3", "* Now 2"),
        ("Flush 3", "Flush* 3", "* Max $500"),
        ("Flush 3 to 1", "Flush 3 to 1[1]", "[1] For members"),
        ("Pair Plus", "Pair Plus (JJ+)", ""),
        ("Pair Plus", "Pair Plus 6D", ""),
        ("Pair Plus", "Pair Plus 40-30-6-4-1", ""),
        ("Ante Bonus", "Winning Ante pays", ""),
        ("Ante Bonus", "Play bet pays", ""),
    ],
)
def test_a_title_or_a_footnote_that_may_change_a_table_leaves_it_open(old, new, note):
    validation = validated(f"{TABLES.replace(old, new)} / {note}")
    assert (validation.ok, validation.confirmed) == (True, False)


def test_a_rule_of_one_section_is_not_applied_to_the_tables_of_another():
    two = f"Downtown / {pair_plus()} /  / Online / {pair_plus('Flush 3', 'Flush 4')}"
    assert stated(validated(f"{two} / Played with 6 decks.")) == set()
    assert stated(validated(f"Played with 6 decks. /  / {two}")) == {"rules.decks=6"}


@pytest.mark.parametrize(
    "said",
    [
        "The Ante and Pair Plus have a house edge of 7.28%.",
        "The house edge is 7.28% on Pair Plus and the Ante.",
        "Minimum RTP: 85%",
        "The average house edge is 5.32%.",
        "Table B has a house edge of 2.32%.",
        f"House edge 2.32% / {pair_plus('Flush 3', 'Flush 4')}",
    ],
)
def test_a_figure_that_may_be_of_something_else_is_neither_confirmed_nor_wrong(said):
    assert codes(validated(f"{TABLES} / {said}")) == {"unchecked_figure"}


@pytest.mark.parametrize(
    ("said", "found"),
    [
        ("Table 1 has a house edge of 2.32%. Table 2 has a house edge of 7.28%.", set()),
        ("Table 1 has a house edge of 7.28%.", {"wrong_claim"}),
        ("The first table has a house edge of 7.28%.", {"unchecked_figure"}),
        ("The house edge at Casino A is 7.28%.", {"unchecked_figure"}),
    ],
)
def test_a_figure_is_of_the_table_that_its_sentence_names(said, found):
    two = f"Table 1 / {pair_plus('Flush 3', 'Flush 4')} /  / Table 2 / {pair_plus()}"
    assert codes(validated(f"{two} /  / {said}", accept_rules=True)) == found


def test_the_words_in_a_bracket_are_of_the_figure_in_it():
    validation = validated(f"Ante Bonus / {BONUS} / House edge: 3.37% (2.01% of total wagered)")
    assert (validation.confirmed, len(validation.to_dict()["checked"])) == (True, 2)


def test_a_chance_in_decimals_is_saved_so_that_it_opens():
    saved = tomllib.loads(analyzer.to_toml(lines(f"{pair_plus()} / The chance of a straight is 0.0326.")))  # fmt: skip
    assert saved["claims"] == {"pair_plus": {"probability": {"straight": "0.0326"}}}
    assert analyzer.validate(saved).confirmed


def test_citation_marks_end_a_wrapped_sentence_and_block_nothing():
    said = "The Ante Bonus pays 5 to 1 for a straight flush, 4 to / 1 for trips and 1 to 1 for a / straight.[3] The house / edge is 3.37%.[web:12]"
    validation = validated(said)
    assert (validation.confirmed, len(validation.to_dict()["checked"])) == (True, 1)


TOPICS = [phrase.strip() for text in book("topics.toml")["topics"].values() for phrase in text.split("|")]  # fmt: skip
FILLER = "the a our is are not on with and when you we it all one two red after first goes stays counts".split()  # fmt: skip  # noqa: SIM905

# A sentence of these alone may be a true description of a hand, and is then understood.
DESCRIBING = r"(?i)(?:(?:pair|flush|straight|trips|triplet?|royals|prial|sequence|kicker|identical|of a kind|card|hand|suit|rank|the|a|is|are|with|and|all|two)\W)+"


@examples(400)
@given(
    st.sampled_from(TOPICS),
    st.lists(st.sampled_from(TOPICS) | st.sampled_from(FILLER), min_size=3, max_size=8),
    st.integers(0, 8),
    st.integers(0, CARD.count(" / ")),
)
def test_a_sentence_with_a_topic_word_is_a_rule_or_unsettles_the_verdict(topic, words, at, row):
    said, rows = " ".join([*words[:at], topic, *words[at:]]).capitalize() + ".", CARD.split(" / ")
    try:
        validation = validated(" / ".join([*rows[:row], said, *rows[row:]]))
    except analyzer.InputError:
        return
    assert not validation.confirmed or stated(validation) or re.fullmatch(DESCRIBING, said), said


def test_the_card_of_that_property_is_confirmed_by_itself():
    assert (validated(CARD).confirmed, stated(validated(CARD))) == (True, set())


def test_no_wording_has_a_word_that_is_replaced_before_it_is_matched():
    grammar = book("grammar.toml")
    tables = (grammar[name] for name in ("parts", "cases", "outcomes", "outcomes_of_the_hand"))
    wordings = [*(text for table in tables for text in table.values()), *(r["worded"] for r in grammar["rule"])]  # fmt: skip
    words = set(re.findall(r"(?<![<\w])[a-z]+(?![>\w])", " ".join(wordings)))
    assert {word for word in words if words_of(word) != f"{word} "} == set()


@pytest.mark.parametrize(
    "said",
    [
        "Maximum aggregate payout: $25,000 per round.",
        "Maximum payout $25,000 per table.",
        "A 5% commission is taken from winning bets.",
        "The Play bet must be twice the Ante.",
        "Jokers are wild.",
        "A pair beats a straight.",
        "A flush beats a straight. A straight beats a flush.",
        "Deuces are wild. Threes are wild.",
        "One joker is added to the deck. There are no jokers.",
        "The lowest hand wins. The highest hand wins.",
        "The lowest hand wins. If your hand is higher, you win.",
        "The dealer qualifies with king high or lower.",
        "Hands rank: high card, pair, flush, straight, three of a kind, straight flush.",
        "A fold loses half the Ante. If you fold, you lose your Ante.",
        "One dealer card is dealt face up. All cards are dealt face down.",
        "Fold or make a Play bet equal to your Ante. / One dealer card is turned face up.",
        "Ties push. Ties lose.",
        "Play any hand of K-6-4 or better.",
    ],
)
def test_a_rule_that_cannot_be_applied_stays_open_even_when_accepted(said):
    validation = validated(f"{CARD} / {said}", accept_rules=True)
    assert codes(validation) == {"unread_rule"}
    assert analyzer.fingerprint(validation.games[0]) == analyzer.fingerprint(lines(CARD))


@pytest.mark.parametrize(
    "said",
    [
        "The lowest hand wins. The dealer qualifies with queen high or better.",
        "The lowest hand wins. A flush beats a straight.",
        "Six decks are used. Two jokers are added.",
        "The lowest hand wins. Hands rank from best to worst: high card, pair, flush, straight.",
        "The lowest hand wins. Aces are high or low.",
        "One dealer card is dealt face up. Two dealer cards are dealt face up.",
        "The twos are removed. A-2-3 is the lowest straight.",
    ],
)
def test_a_rule_that_another_makes_ambiguous_stays_open(said):
    validation = validated(f"{TABLES} / {said}", accept_rules=True)
    assert "unread_rule" in codes(validation)
    assert len(validation.games[0].rules.unusual) == 1


@pytest.mark.parametrize(
    "said",
    [
        "TIES / The lowest hand wins.",
        "If the dealer does not qualify: / The lowest hand wins.",
        "If you fold: / One dealer card is dealt face up.",
    ],
)
def test_a_rule_that_may_be_of_one_case_is_not_applied_to_the_game(said):
    validation = validated(f"{TABLES} / {said}")
    assert ("unread_text" in codes(validation), validation.games[0].rules.unusual) == (True, [])


@pytest.mark.parametrize(
    ("dealt", "approved"),
    [
        ("One joker is added to the deck.", "No jokers."),
        ("One joker is added to the deck.", "Played with a standard 52-card deck."),
        ("Deuces wild", "No wild cards."),
        ("The tens are removed.", "Played with a standard 52-card deck."),
        ("A flush beats a straight.", "A straight beats a flush."),
        ("The lowest hand wins.", "The highest hand wins."),
        ("A fold loses half the Ante.", "If you fold, you lose your Ante."),
        ("One dealer card is dealt face up.", "All cards are dealt face down."),
    ],
)
def test_an_approved_document_that_states_the_usual_rule_forbids_another(dealt, approved):
    approved = lines(f"{TABLES} / {approved}")
    assert "rules_differ" in codes(
        analyzer.validate(lines(f"{TABLES} / {dealt}"), approved=approved)
    )
    assert "rules_differ" not in codes(analyzer.validate(approved, approved=approved))


def test_a_setting_overrides_a_stated_rule_and_is_reported(cli, write):
    write(
        "t.txt", lines(f"{TABLES} / Ties go to the player. / The house edge on the Ante is 3.24%.")
    )
    assert cli.json("validate t.txt")["confirmed"]
    wrong, rule = cli.json("validate t.txt --set rules.ties=push", 1)["findings"]
    assert (wrong["diagnoses"], rule["code"]) == (["stated_rule"], "unread_rule")
    assert "State" not in wrong["message"]


@pytest.mark.parametrize("said", ["The best strategy is to play", "Optimal strategy: raise with"])
@pytest.mark.parametrize("settings", [{}, {"strategy.threshold": "Q-7-3"}])
def test_no_setting_makes_a_false_account_of_best_play_true(said, settings):
    (finding,) = validated(f"{TABLES} / {said} Q-7-3 or better.", settings=settings).findings
    assert "it is best to play Q-6-4 or better" in finding.message
    assert validated(f"{TABLES} / {said} Q-6-4 or better.").confirmed


def test_advice_on_play_bears_on_nothing_without_an_ante():
    assert validated(f"{pair_plus()} / Raise with K-6-4 or better.").confirmed


def test_alternatives_share_one_finding_and_two_sources_do_not():
    text = lines(f"{pair_plus()} /  / {pair_plus('Flush 3', 'Flush 4')} / Red cards count double.")
    assert len(analyzer.validate(text).findings) == 1
    both = analyzer.validate([text, text.replace("Red", "Black")]).to_dict()
    assert (len(both["findings"]), len(both["unread"])) == (2, 2)


def test_the_answer_and_the_report_say_that_text_is_unread_or_was_accepted(cli, write):
    def first_page(options):
        cli(f"report t.txt --no-verify -o r.md {options}")
        with open("r.md", encoding="utf-8") as report:
            return report.read().partition("## Summary")[0]

    write("t.txt", lines(f"{CARD} / A standoff goes our way."))
    for command in ("analyze", "strategy", "compare", "cite --figure ante.rtp", "risk --rounds 2 --stake ante=1"):  # fmt: skip
        assert "unread" in cli(f"{command} t.txt").stdout
        assert "unread" not in cli(f"{command} t.txt --accept-rules").output
    assert "Still open: some text was not understood" in first_page("")
    assert "accepted with --accept-rules" in first_page("--accept-rules").replace("\\", "")


def test_the_verdict_leads_and_claims_nothing_when_nothing_was_compared(cli):
    verdict, assumed, *_ = cli("validate 5-4-1").stdout.split("\n\n")
    assert verdict.startswith("Nothing was compared")
    assert assumed.startswith("Assumed: cards come from one 52-card deck; the dealer qualifies")
    assert (
        "confirmed" not in f"{cli('validate 5-4-1').stdout}{analyzer.validate('5-4-1')!r}".lower()
    )
    assert cli("validate 5-4-1 --max-edge 4%").stdout.startswith("Confirmed: 1 of 1 check held.")


OPEN = {
    "unread_text": f"{CARD} / A standoff goes our way.",
    "unread_rule": f"{CARD} / Jokers are wild.",
    "doubtful_reading": CARD.replace("Straight 6", "Stragiht 6"),
    "unchecked_figure": f"{CARD} / Some casinos have an edge of 2.32%.",
    "wrong_claim": f"{CARD} / The chance of a pair or better is 30.00%.",  # it has no key
}


@pytest.mark.parametrize("ending", ["toml", "json"])
@pytest.mark.parametrize("code", OPEN)
def test_what_is_open_stays_open_in_a_game_file_until_it_is_deleted(cli, write, code, ending):
    write("t.txt", lines(OPEN[code]))
    cli(f"read t.txt --save once.{ending}")
    cli(f"read once.{ending} --save twice.toml")
    assert codes(analyzer.validate("twice.toml")) == codes(analyzer.validate("t.txt")) == {code}
    saved = tomllib.loads(analyzer.to_toml("twice.toml"))
    (entry,) = saved.pop("open")
    assert entry["text"] == lines(OPEN[code]).splitlines()[entry["line"] - 1]
    assert analyzer.validate(saved).confirmed
    assert analyzer.validate("twice.toml", accept_rules=True).confirmed == (code == "unread_text")


@pytest.mark.parametrize(
    ("entry", "words"),
    [("open = 3", "each entry"), ("[[open]]\ncode = 'fine'", "unknown code"), ("[[open]]\nflush = 3", "in its table")],
)  # fmt: skip
def test_a_bad_open_entry_is_refused(cli, write, entry, words):
    assert words in cli.error(f"analyze {write('t.toml', f'{entry}{chr(10)}[ante_bonus]')}")


def test_a_redesigned_game_keeps_what_was_open(cli, write):
    write("t.txt", lines(OPEN["unread_text"]))
    cli("design t.txt --bet pair_plus --edge 2%..3% --vary flush=2..5 --save new.toml")
    assert codes(analyzer.validate("new.toml")) == {"unread_text"}


@pytest.mark.parametrize(
    ("option", "said", "code"),
    [
        ("approved", "The dealer qualifies with king high.", "rules_differ"),
        ("approved", "Ties push.", None),
        ("approved", "A standoff goes our way.", "unread_text"),
        ("minimum", "Ties go to the player.", "below_minimum"),
        ("minimum", "The dealer qualifies with jack high.", "below_minimum"),
        ("minimum", "Played with 6 decks.", "rules_differ"),
        ("minimum", "Ties lose.", None),
    ],
)
def test_the_rules_of_an_approved_or_minimum_document_count(cli, write, option, said, code):
    write("list.txt", lines(f"Ante Bonus / {BONUS} / {said}"))
    command, status = f"validate 5-4-1 --{option} list.txt", int(code == "below_minimum")
    assert {finding["code"] for finding in cli.json(command, status)["findings"]} == {code} - {None}
    assert cli.json(f"{command} --accept-rules", status)["confirmed"] == (code in (None, "unread_text"))  # fmt: skip


def test_wild_jokers_of_no_number_are_settled_by_giving_one():
    card = lines(f"{pair_plus()} / Jokers are wild.")
    (finding,) = analyzer.validate(card).findings
    assert (finding.code, "--set rules.jokers=1" in finding.message) == ("unread_rule", True)
    assert "unread_rule" not in codes(analyzer.validate(card, settings={"rules.jokers": 1}))


def test_a_report_quotes_the_text_that_was_accepted(tmp_path):
    game = analyzer.load(lines(f"{pair_plus()} / Red cards count double."), accept_rules=True)
    analyzer.report(game, tmp_path / "a.md", verify=False)
    assert "| Red cards count double. |" in (tmp_path / "a.md").read_text("utf-8")


def test_a_finding_gives_both_values_of_what_differs():
    game = analyzer.load("standard", settings={"rules.qualifier": "K", "pair_plus.straight": 5})
    said = " ".join(one.message for one in analyzer.validate(game, approved="standard").findings)
    assert "rules.qualifier (K here, Q there)" in said
    assert "change straight to 6." in said

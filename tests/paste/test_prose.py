"""Paytables in sentences, and tables among text that is no table."""

import textwrap

import pytest

from pastes import AB, BONUS, PAIR_PLUS, PP, SIX, SIX_PAYS, pair_plus, read, refusal, tables

PAY_FIRST = "40 to 1 for a straight flush, 30 to 1 for trips, 6 to 1 for a straight, 3 to 1 for a flush and 1 to 1 for a pair"
HAND_FIRST = (
    "a straight flush pays 5 to 1, three of a kind pays 4 to 1 and a straight pays even money"
)
GLOSSARY = "Straight flush: three suited cards in sequence / Three of a kind: three cards of one rank / Straight: three cards in sequence / Flush: three cards of one suit / Pair: two cards of one rank"
RANKS = "1. Straight flush / 2. Three of a kind / 3. Straight / 4. Flush / 5. Pair / 6. High card"

SENTENCES = {
    "the pay before its hand": (f"Any pair wins. It pays {PAY_FIRST}.", PP),
    "the hand before its pay": (f"On the Ante Bonus, {HAND_FIRST}.", AB),
    "worst hand first": ("Pair Plus pays 1 to 1 on a pair, 3 to 1 on a flush, 6 to 1 on a straight, 30 to 1 on three of a kind, and 40 to 1 on a straight flush.", PP),
    "a hand in the lead": (f"With a pair or better, Pair Plus pays {PAY_FIRST}.", PP),
    "two bets in a paragraph": (f"There is a lot to like. For the Ante Bonus {HAND_FIRST}. Most people add Pair Plus, which pays {PAY_FIRST}. Good luck!", f"{AB} {PP}"),
    "two bets in a sentence": (f"For the Ante Bonus {HAND_FIRST}, while Pair Plus pays {PAY_FIRST}.", f"{AB} {PP}"),
    "a sentence for each hand": ("Ante Bonus / A straight pays 1 to 1. Three of a kind pays 4 to 1. A straight flush pays 5 to 1.", AB),
    "the stake named": ("You may get a bonus. A straight pays even money on the Ante bet. Trips pay 4 to 1 and a straight flush pays 5 to 1.", AB),
    "praise": ("With Pair Plus a humble pair gets even money, a flush fetches 3 to 1, a straight is worth 6 to 1, trips net a tidy 30 to 1, and the elusive straight flush delivers 40 to 1.", PP),
    "other straight flushes": ("Pair Plus pays 50-1 on a mini royal as well as 40-1 on other straight flushes, 30-1 on trips, 6-1 on straights, 3-1 on flushes and 1-1 on pairs.", "pair_plus:50-40-30-6-3-1"),
    "Prime": ("Try Prime. If your three cards are the same colour you win 3 – 1; if all six cards are the same colour you win 4 – 1.", "prime:4-3"),
    "shorthands compared": ("Look for a 40-30-6-4-1 table if you can find one these days. / What you will usually see instead is 40-30-6-3-1, which is worse. / So the older 40-30-6-4-1 beats it without any trouble at all, I think.", f"pair_plus:40-30-6-4-1 {PP}"),
    "if you hold": ("The Ante Bonus is simple: if you hold a straight you get 1 to 1, if you hold trips you get 4 to 1, and if you hold a straight flush you get 5 to 1.", AB),
    "pays in brackets": ("The Ante Bonus is paid on a straight (1:1), three of a kind (4:1) or a straight flush (5:1).", AB),
    "pays in words": ("The Ante Bonus pays five to one for a straight flush, four to one for trips and even money for a straight.", AB),
    "a bare list": ("Pair Plus pays 40, 30, 6, 3 and 1 to 1.", PP),
    "a list, respectively": ("On the Ante Bonus a straight, three of a kind and a straight flush pay 1, 4 and 5 to 1 respectively.", AB),
    "cards that look like a list": ("Ante Bonus: straight flush 5-1; trips 4-1; straight (e.g. 4-5-6) 1-1", AB),
    "a shorthand": ("Nearly every casino in town now has Pair Plus at 40-30-6-3-1, which is a pity.", PP),
    "wrapped lines": ("At our tables the Pair Plus wager pays 40 to 1 for a straight / flush, 30 to 1 for three of a kind, 6 to 1 for a straight, 3 / to 1 for a flush and 1 to 1 for a pair.", PP),
    "a regulation": ("(b) An ante bonus shall be paid as follows: / (1) A straight flush shall be paid at odds of 5 to 1; / (2) Three-of-a-kind shall be paid at odds of 4 to 1; and / (3) A straight shall be paid at odds of 1 to 1.", AB),
    "whatever the dealer has": (f"For the Ante Bonus {HAND_FIRST}, regardless of the dealer's hand.", AB),
    "seven hands": ("The 6 Card Bonus pays 1,000 to 1 for a royal flush, 200 to 1 for a straight flush, 50 to 1 for four of a kind, 25 to 1 for a full house, 20 to 1 for a flush, 10 to 1 for a straight and 5 to 1 for three of a kind.", SIX_PAYS),
    "a date in an address": (f"For the Ante Bonus {HAND_FIRST}. / Source: example.com/news/2003/09/06", AB),
    "after the total of a table": ("Ante Bonus / Hand,Pays,Combinations / SF,5 to 1,48 / Trips,4 to 1,52 / Straight,1 to 1,720 / Total,,820 / Prime: six same color 4 to 1; three same color 3 to 1.", f"{AB} prime:4-3"),
    "German": ("Der Ante Bonus zahlt 5 zu 1 für einen Straight Flush, 4 zu 1 für einen Drilling und 1 zu 1 für eine Straße.", AB),
}  # fmt: skip

AMONG_TEXT = {
    "a glossary above": (f"{GLOSSARY} / {pair_plus()}", PP),
    "a glossary below": (f"{pair_plus()} / {GLOSSARY}", PP),
    "a list of ranks": (f"Hand rankings / {RANKS} / {pair_plus()}", PP),
    "a table of ranks": (f"Rank,Hand / 1,Straight flush / 2,Trips / 3,Straight / 4,Flush / 5,Pair /  / {pair_plus()}", PP),
    "a table of counts": (f"Hand Combinations / Straight flush 48 / Trips 52 / Straight 720 / Flush 1,096 / Pair 3,744 /  / {pair_plus()}", PP),
    "the table again in words": (f"{pair_plus()} / So a lucky straight flush brings you a cool 40 to 1, and even a humble pair gets 1 to 1.", PP),
    "the chance of losing": (f"{pair_plus()} / High card hands make up 74.39% of deals. / High card: 74.39%", PP),
    "talk of the main bet": (f"Ante Bonus / {BONUS} / If you win with a pair, you are paid 1 to 1 on the Ante and Play. / With a pair or better, always play. A win pays 1 to 1.", AB),
    "talk of another game": (f"{pair_plus()} / A royal flush in video poker pays 800 to 1. / Happy hour: 2 for 1 drinks.", PP),
    "another game in the lead-in": (f"6 Card Bonus / The pays resemble video poker: / Royal flush 1000 / {SIX}", SIX_PAYS),
    "the pay of the Ante": (f"If you beat the dealer, the Ante and the Play pay 1 to 1. / Ante Bonus / {BONUS}", AB),
    "times, prices and a telephone": (f"Open 10:00 to 4:00, from $5 to $500. / {pair_plus()} / Call 1-800-555-0100. © 2024", PP),
    "names of Teen Patti": ("Pair Plus / Pure sequence 40:1 / Trail 30:1 / Sequence 6:1 / Colour 3:1 / Pair 1:1", PP),
    "names of Brag": ("Pair Plus / Running flush 40:1 / Prial 30:1 / Run 6:1 / Flush 3:1 / Pair 1:1", PP),
    "a name in brackets": ("Pair Plus / Pure sequence (straight flush) 40:1 / Trio (three of a kind) 30:1 / Sequence (run) 6:1 / Colour (flush) 3:1 / Pair 1:1", PP),
    "a pay said twice": (PAIR_PLUS.replace("Pair 1", "Pair: Even money 1"), PP),
    "a harmless footnote": (f"{pair_plus('40 to 1', '40 to 1*')} / *Good luck to all our guests.", PP),
    "constants of a program": ("// Pair Plus / STRAIGHT_FLUSH = 40 / THREE_OF_A_KIND = 30 / STRAIGHT = 6 / FLUSH = 3 / PAIR = 1", PP),
}  # fmt: skip


@pytest.mark.parametrize("name", SENTENCES | AMONG_TEXT)
def test_reads_surely_and_without_a_note(name):
    text, expected = (SENTENCES | AMONG_TEXT)[name]
    reading = read(text)
    assert (tables(reading), reading.notes) == (expected, ())


@pytest.mark.parametrize("title", ["Let It Ride", "Jacks or Better"])
def test_the_table_of_another_game_is_skipped_with_one_note(title):
    other = "Royal flush 800 to 1 / Full house 9 to 1 / Flush 6 to 1 / Two pair 2 to 1 / Pair of jacks 1 to 1"
    reading = read(f"{title} / {other} / {pair_plus()}")
    (note,) = reading.notes
    assert (tables(reading), reading.doubts) == (PP, ())
    assert "line 2" in note
    assert "skipped" in note


def test_the_three_card_bonus_of_another_game_is_not_pair_plus():
    assert (
        tables(read(f"{pair_plus()} / Let It Ride 3 Card Bonus / {PAIR_PLUS.replace('40', '35')}"))
        == PP
    )


def test_a_jackpot_that_is_not_understood_is_unread():
    lead = "If you are dealt a mini royal in spades you may scoop the jackpot."
    (quote,) = read(f"Progressive / {lead} / Mini royal $500 / Straight flush $100").unread
    assert (quote.line, quote.text) == (2, lead)


@pytest.mark.parametrize("width", range(24, 80, 5))
@pytest.mark.parametrize(
    "name", ["the pay before its hand", "two bets in a paragraph", "seven hands"]
)
def test_a_sentence_reads_however_it_is_wrapped(name, width):
    text, expected = SENTENCES[name]
    assert (
        tables(read(textwrap.fill(text, width, subsequent_indent=" " * (width % 2 * 3))))
        == expected
    )


REFUSALS = {
    "some ranks": (f"Pair Plus pays {PAY_FIRST} of jacks or better.", '"jacks"'),
    "a condition before": (f"Pair Plus pays only in hearts {PAY_FIRST}.", '"only"'),
    "a condition after": (f"Pair Plus pays {PAY_FIRST}, unless the dealer has a pair.", '"unless"'),
    "a condition after the bet": (f"You get {PAY_FIRST} on the Pair Plus bet, but you must beat the dealer.", '"must"'),
    "a pay left over": (f"Pair Plus pays 100 to 1, {PAY_FIRST}.", "100 to 1"),
    "a hand left over": (f"Pair Plus pays {PAY_FIRST.replace('3 to 1 for a flush', 'a flush')}.", "flush"),
    "a pay in pieces": (f"Pair Plus pays {PAY_FIRST.replace('40 to 1', '40 to about 1')}.", "40 to about 1"),
    "a list in pieces": ("The Ante Bonus pays 50, 5, 4 maybe and 1 to 1.", "line 1"),
    "the stake included after all": (f"Pair Plus pays {PAY_FIRST}. These payouts include the original wager.", "on top of the stake"),
    "a list that rises": ("Pair Plus 1-3-6-30-40", "40-30-6-3-1"),
    "a footnote that limits": (f"{pair_plus('Pair 1', 'Pair* 1')} / * Sixes or better", '"Sixes"'),
}  # fmt: skip


@pytest.mark.parametrize("name", REFUSALS)
def test_refusals(name):
    text, words = REFUSALS[name]
    assert words in refusal(text)

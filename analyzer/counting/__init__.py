"""Deals are counted first and priced later, in integers and fractions.

Start at `all_deals.py`, which has the whole idea on one page. These make it quick, for any game:

    lookup.py      every hand in order of strength, so that a set of hands is one integer
    remainder.py   the hands that are left once some cards are dealt, when cards have copies
    split.py       the dealer's hands by the result that they give, under any conditions
    six_cards.py   the same for the best five of six cards
    symmetry.py    hands that differ only in the names of their suits share one count
    enumerator.py  the walk over the player's hands, which keeps a tally for each
    decisions.py   the best action for each tally
    arrays.py      a second way to count, for a shoe with uneven copies or a card that is seen
    seen.py        a tally and an action for each thing that the player may see

The other files sum the counts up: as a strategy, a return table, a meter and a full table.

Five words come from `game/`:

    shape   a hand's three ranks, and whether they are of one suit
    line    a row of a paytable, such as "flush", with the condition that a deal must meet
    ladder  the lines of one table, in the order tried; a deal makes the first that holds
    result  the line that a deal makes on each ladder, which is all that money depends on
    view    one thing that the player may be shown of the dealer's hand, such as "a king"
"""

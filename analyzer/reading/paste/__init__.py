"""The paytables in a grid, however they are laid out or worded.

    lexer      cuts each row into terms: a hand, a pay, a bet, a word that is not known
    rejoin     puts a pay that has a line to itself back with its hand
    entries    pairs each hand with its pay, and with the words that go with both
    clusters   gathers the entries that stand together
    down, across, lists
               are the layouts; each makes drafts, which have one pay for each hand
    headers, columns
               tell `down` what stands over each column, and which columns hold pays
    naming     finds the bet of a draft
    tables     makes it a paytable, if `words` and `values` understand all that is in it
    strays     accounts for every pay that is in no table

`survey` runs these in turn. What is not understood is refused, or named in a doubt.
"""

"""Reading what others publish: a paste, a page, a spreadsheet or a document.

    grids/     turns any format into rows of cells
    lexer      cuts each row into terms: a hand, a pay, a bet, a word that is not known
    entries    pairs each hand with its pay, and gathers the pairs that stand together
    layouts    finds the tables among them, whether the hands run down the page or across it
    tables     names the bet of each table, and checks that every word beside a pay is understood
    survey     runs those steps, and accounts for each pay that is in no table
    figures    finds the figures that the source states
    rules      finds the rules that it states
    sentences  sorts every sentence into used, idle or unread

`source.py` puts these together. What is not understood is refused, quoted, or named in a doubt.
"""

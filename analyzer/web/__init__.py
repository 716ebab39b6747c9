"""The page of `threecard serve`.

The server keeps nothing: each request brings the address, which holds the whole state.

    static/ -> server -> workers -> jobs -> editing, sources            change the state
                                         -> views, checks, side_by_side  show it, by templates/
"""

"""The page of `threecard serve`.

The server keeps nothing: each request brings the address, which holds the whole state.

    static/ -> server -> workers -> jobs -> editing, sources, views -> templates/
"""

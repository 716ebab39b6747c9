"""The reference's rows for the keys are written from `KEYS`. Run this file to write them anew."""

import re
from pathlib import Path

from analyzer.game.keys import KEYS

REFERENCE = Path(__file__).parent.parent / "docs" / "reference.md"


def with_todays_keys(reference):
    abouts = {path: key.about.replace("\n", " |\n| | ") for path, key in KEYS.items()}
    rows = "".join(f"| `{path}` | {about} |\n" for path, about in abouts.items())
    table = r"(?m)(?:^\| `(?:rules|table|strategy)\.\w+` \|.*\n(?:\| \| .*\n)*)+"
    written, tables = re.subn(table, lambda old: rows, reference)
    assert tables == 1
    return written


def test_the_reference_has_every_key():
    reference = REFERENCE.read_text("utf-8")
    assert reference == with_todays_keys(reference), f"run python {__file__}"


if __name__ == "__main__":
    REFERENCE.write_text(with_todays_keys(REFERENCE.read_text("utf-8")), "utf-8")

"""Numbers that are written out in English words."""

_UNITS = "one two three four five six seven eight nine ten eleven twelve"
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_SCALES = {"thousand": 1000, "hundred": 100}
NUMBERS = {
    **{word: n for n, word in enumerate(_UNITS.split(), 1)},
    "fifteen": 15,
    **{word: 10 * n for n, word in enumerate(_TENS.split(), 2)},
    **_SCALES,
}


def spelt_number(words: list[str]) -> int | None:
    """The number that these words make, or None if they are not one number.

    >>> spelt_number(["two", "thousand", "five", "hundred"]), spelt_number(["three", "thirty"])
    (2500, None)
    """
    for word, scale in _SCALES.items():
        if word in words:
            before, after = words[: words.index(word)], words[words.index(word) + 1 :]
            times, rest = spelt_number(before or ["one"]), spelt_number(after) if after else 0
            if times is None or rest is None or max(times, rest) >= scale:
                return None
            return times * scale + rest
    match [NUMBERS[word] for word in words]:
        case [number]:
            return number
        case [tens, units] if tens >= 20 and units < 10:
            return tens + units
    return None

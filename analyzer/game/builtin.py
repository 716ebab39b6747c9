"""The contents of `builtin.toml`. It is the only file that the game reads."""

import os
import tomllib
from fractions import Fraction
from typing import Any

with open(os.path.join(os.path.dirname(__file__), "builtin.toml"), "rb") as _file:
    BUILTIN: dict[str, Any] = tomllib.load(_file, parse_float=Fraction)

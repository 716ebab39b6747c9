"""The contents of `builtin.toml`. It is the only file that the game reads."""

import tomllib
from typing import Any

with open(__file__.removesuffix("c").removesuffix(".py") + ".toml", "rb") as _file:
    BUILTIN: dict[str, Any] = tomllib.load(_file)

"""The pages that a pre-commit hook must look at.

pre-commit names only the files that are staged, but a figure also goes stale when its game file
changes. So the hook adds every other tracked page that the configuration does not exclude.
"""

import os
import re
import subprocess
from typing import Any

import yaml

from analyzer.errors import InputError

CONFIG = ".pre-commit-config.yaml"
PAGES = r"(?i)\.(md|mdx|markdown|html?)$"  # as in .pre-commit-hooks.yaml


def tracked_pages(hook: str) -> list[str] | None:
    """None if the hook is not configured in the usual place, so that nothing is known of it."""
    if not os.path.exists(CONFIG):
        return None
    try:
        with open(CONFIG, "rb") as file:
            config: dict[str, Any] = yaml.safe_load(file)
        hooks = [own for repo in config["repos"] for own in repo["hooks"] if own["id"] == hook]
        filters = [config, *({"files": PAGES} | own for own in hooks)]
        tracked = os.fsdecode(subprocess.check_output(["git", "ls-files", "-z"])).split("\0")
        pages = [path for path in tracked if all(_lets_in(path, one) for one in filters)]
    except (
        OSError,
        yaml.YAMLError,
        re.error,
        LookupError,
        TypeError,
        subprocess.SubprocessError,
    ) as error:
        raise InputError(
            f"the pages of {hook} cannot be listed: {error}. Check {CONFIG}."
        ) from None
    return (
        [path for path in pages if os.path.isfile(path) and not os.path.islink(path)]
        if hooks
        else None
    )


def _lets_in(path: str, patterns: dict[str, Any]) -> bool:
    is_named = re.search(patterns.get("files", ""), path)
    return bool(is_named) and not re.search(patterns.get("exclude", "^$"), path)

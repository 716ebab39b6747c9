"""The pages that a pre-commit hook must look at.

pre-commit names only the files that are staged, but a figure also goes stale when its game file
changes. So the hook adds every other tracked page that the configuration lets in.
"""

import os
import re
import subprocess
from argparse import ArgumentParser
from contextlib import suppress
from pathlib import Path
from typing import Any

import psutil
import yaml
from identify.identify import tags_from_path

from analyzer.errors import InputError

CONFIG = ".pre-commit-config.yaml"
DEFAULTS = {"files": r"(?i)\.(md|mdx|markdown|html?)$", "types": ["text"]}  # as the hooks have them
_PRE_COMMIT = re.compile(r"(?:^|^-m|[/\\])pre[-_]commit(?:\.exe)?$")
_FAULTS = (OSError, LookupError, TypeError, yaml.YAMLError, re.error, subprocess.SubprocessError)

Filters = dict[str, Any]


def tracked_pages(hook: str, *, check: bool) -> list[str]:
    try:
        config, entries = _configuration(hook)
        # What one entry only checks, another must not rewrite.
        entries = [DEFAULTS | e for e in entries if check or "--check" not in e.get("args", ())]
        running = _running(entries, config.get("default_stages"))
        return [
            path
            for path in _tracked()
            if any(_lets_in(path, entry) for entry in running) and _lets_in(path, config)
        ]
    except _FAULTS as error:
        raise InputError(f"the pages cannot be listed: {error}. Check {CONFIG}.") from None


def _configuration(hook: str) -> tuple[Filters, list[Filters]]:
    """The first file that lists the hook, and its entries there. pre-commit takes any name."""
    for path in (CONFIG, *_tracked("*.yaml", "*.yml")):
        text = Path(path).read_bytes() if os.path.isfile(path) else b""
        if hook.encode() in text and re.search(rb"\brepos\W?:", text):
            config = yaml.safe_load(text)
            hooks = (entry for repo in config["repos"] for entry in repo["hooks"])
            if entries := [entry for entry in hooks if entry["id"] == hook]:
                return config, entries
    # Nothing says which pages are set aside, so all are checked and none is rewritten.
    return {}, [{"args": ["--check"]}]


def _tracked(*patterns: str) -> list[str]:
    return os.fsdecode(subprocess.check_output(["git", "ls-files", "-z", *patterns])).split("\0")


def _running(entries: list[Filters], default_stages: list[str] | None) -> list[Filters]:
    """Those of the stage that is under way."""
    if len(entries) == 1:
        return entries
    stage = _stage()
    skipped = [name.strip() for name in os.environ.get("SKIP", "").split(",")]

    def runs(entry: Filters) -> bool:
        stages = entry.get("stages") or default_stages or [stage]
        return bool({stage, f"pre-{stage}"} & set(stages)) and entry.get("alias") not in skipped

    return list(filter(runs, entries))


def _stage() -> str:
    """pre-commit does not tell a hook its stage, but has it on its own command line."""
    options = ArgumentParser(add_help=False, allow_abbrev=False)
    options.add_argument("--hook-stage", "--hook-type", default="commit")
    with suppress(psutil.Error):  # the processes of other users may be closed to us
        for command in (parent.cmdline() for parent in psutil.Process().parents()):
            if any(_PRE_COMMIT.search(word) for word in command[:4]):
                return str(options.parse_known_args(command)[0].hook_stage).removeprefix("pre-")
    return "commit"


def _lets_in(path: str, filters: Filters) -> bool:
    """As pre-commit decides it."""
    is_named = re.search(filters.get("files", ""), path)
    if not is_named or re.search(filters.get("exclude", "^$"), path) or not os.path.lexists(path):
        return False
    tags = tags_from_path(path)
    return (
        tags.issuperset(filters.get("types", ()))
        and not tags.isdisjoint(filters.get("types_or") or tags)
        and tags.isdisjoint(filters.get("exclude_types", ()))
    )

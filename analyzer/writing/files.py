"""A file is replaced whole or not at all."""

import os
import secrets
import stat
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from analyzer.errors import InputError


def write_file(path: str | os.PathLike[str], chunks: Iterable[bytes]) -> None:
    """Write beside the file and then swap, keeping its permissions and any link to it."""
    target = Path(os.path.realpath(path))
    scratch = target.parent / f".threecard-{secrets.token_hex(6)}.tmp"
    try:
        old = target.stat() if target.exists() else None
        if old and not stat.S_ISREG(old.st_mode):
            raise InputError(f"{os.fspath(path)}: it is not a plain file. Give the name of one.")
        with scratch.open("xb") as file:
            if old:
                with suppress(OSError, AttributeError):  # only root may give a file away
                    os.chown(scratch, old.st_uid, old.st_gid)
                scratch.chmod(stat.S_IMODE(old.st_mode))
            file.writelines(chunks)
            file.flush()
            os.fsync(file.fileno())
        scratch.replace(target)
    except OSError as error:
        reason = error.strerror or error
        raise InputError(
            f"{os.fspath(path)}: cannot be written: {reason}. Check the folder."
        ) from None
    finally:
        with suppress(OSError):
            scratch.unlink()

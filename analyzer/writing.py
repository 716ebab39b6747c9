"""A file is replaced whole or not at all, and never at the cost of the user's own work."""

import os
import signal
import stat
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from types import FrameType

from analyzer.errors import InputError, at
from analyzer.files import File

_ENDINGS = [getattr(signal, name) for name in ("SIGTERM", "SIGHUP") if hasattr(signal, name)]


def check_writable(path: File) -> None:
    """A rename ignores the old file's permissions, so they are checked here."""
    target = Path(os.path.realpath(path))
    with at(os.fspath(path)), _explained():
        if not target.parent.is_dir():
            raise InputError(f"there is no folder {Path(path).parent}. Make it first.")
        if target.exists() and not target.is_file():
            raise InputError("it is not a plain file. Give the name of one.")
        if target.exists() and not (target.stat().st_mode & 0o222 and os.access(target, os.W_OK)):
            raise InputError("it is write-protected. Allow writing to it, or name another file.")


def write_file(path: File, data: bytes, *, replacing: bytes | None = None) -> None:
    """Write beside the file and then swap, keeping its permissions and any link to it.

    If it no longer holds what it is `replacing`, someone has saved an edit, and that is kept.
    """
    check_writable(path)
    target = Path(os.path.realpath(path))
    with at(os.fspath(path)), _explained(), _scratch_beside(target) as scratch:
        with scratch.open("xb") as file:
            if target.exists():
                old = target.stat()
                with suppress(OSError, AttributeError):  # only root may give a file away
                    os.chown(scratch, old.st_uid, old.st_gid)
                scratch.chmod(stat.S_IMODE(old.st_mode))
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        if replacing is not None and (not target.exists() or target.read_bytes() != replacing):
            raise InputError("it was changed meanwhile, and is left as it is. Run this again.")
        scratch.replace(target)


@contextmanager
def _explained() -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise InputError(
            f"cannot be written: {error.strerror or error}. Check the folder."
        ) from None


@contextmanager
def _scratch_beside(target: Path) -> Iterator[Path]:
    """A name for a file that is gone afterwards, even if the process is told to end."""
    scratch = target.parent / f".threecard-{os.urandom(6).hex()}.tmp"

    def remove() -> None:
        with suppress(OSError):
            scratch.unlink()

    def end(number: int, frame: FrameType | None) -> None:
        remove()
        signal.signal(number, signal.SIG_DFL)
        signal.raise_signal(number)

    # Only the main thread may handle signals, and a program's own handlers are left to it.
    is_main = threading.current_thread() is threading.main_thread()
    fatal = [
        number for number in _ENDINGS if is_main and signal.getsignal(number) == signal.SIG_DFL
    ]
    for number in fatal:
        signal.signal(number, end)
    try:
        yield scratch
    finally:
        remove()
        for number in fatal:
            signal.signal(number, signal.SIG_DFL)

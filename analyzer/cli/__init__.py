"""The command line. It only wraps the library."""

import gc
import io
import os
import signal
import sys
from contextlib import suppress


def main() -> None:
    if hasattr(signal, "SIGPIPE"):  # end quietly when a reader such as `head` has had enough
        signal.signal(signal.SIGPIPE, signal.SIG_DFL)
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        if getattr(sys, name) is None:  # it was closed before we started
            setattr(sys, name, open(os.devnull, mode))  # noqa: SIM115
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            encoding = stream.encoding if stream.isatty() else "utf-8"
            stream.reconfigure(encoding=encoding, errors="backslashreplace")
    # numpy would start threads that we never use.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    gc.set_threshold(100_000, 100)  # little is cyclic, and frequent sweeps cost a tenth of the time
    try:
        from analyzer.cli.app import app_with

        try:
            app_with(*sys.argv[1:2])(prog_name="threecard")
        finally:
            sys.stdout.flush()
    except KeyboardInterrupt:
        sys.exit(130)
    except OSError as error:  # files raise InputError, so this is from one of the two streams
        _give_up(error)
    finally:
        gc.freeze()  # nor is there any need of a last sweep


def _give_up(error: OSError) -> None:
    with suppress(OSError):
        print(
            f"error: the output cannot be written: {error.strerror}.", file=sys.stderr, flush=True
        )
    os._exit(2)  # an orderly exit would try the failed streams again, and change the status

"""The command line. It only wraps the library."""

import gc
import io
import os
import signal
import sys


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
    gc.set_threshold(100_000, 100)  # little is cyclic, and frequent sweeps cost a tenth of the time
    try:
        from analyzer.cli.app import app_with

        app_with(*sys.argv[1:2])(prog_name="threecard")
    except KeyboardInterrupt:
        sys.exit(130)
    finally:
        gc.freeze()  # nor is there any need of a last sweep

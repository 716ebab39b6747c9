"""The command line. It only wraps the library."""

import io
import signal
import sys


def main() -> None:
    if hasattr(signal, "SIGPIPE"):  # end quietly when a reader such as `head` has had enough
        signal.signal(signal.SIGPIPE, signal.SIG_DFL)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    try:
        from analyzer.cli.app import app

        app(prog_name="threecard")
    except KeyboardInterrupt:
        sys.exit(130)

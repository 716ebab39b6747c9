"""A PDF or an office file is read in another process, which is held to a time and to memory.

These formats are compressed and can repeat their parts, so a few kilobytes can ask for gigabytes.
That work is done deep inside a library, where nothing but the end of the process can stop it.
"""

import os
import pickle
import signal
import subprocess
import sys
from functools import lru_cache
from pathlib import Path

from analyzer.errors import InputError
from analyzer.files import OLE, ZIP
from analyzer.paste.grids.grid import Grid, check_size

MAX_MEMORY = 420 * 2**20
LEAST_SECONDS, MOST_SECONDS = 3, 60
BYTES_PER_SECOND = 5000  # a dense page of text is read six times as fast, and most else faster
OUT_OF_MEMORY = 12  # an exit status


def document_grid(data: bytes) -> Grid:
    if isinstance(read := _read_elsewhere(data), InputError):
        raise read
    return read


@lru_cache(maxsize=1)  # the page asks twice: for the tables, and to show the text
def _read_elsewhere(data: bytes) -> Grid | InputError:
    seconds = min(max(len(data) // BYTES_PER_SECOND, LEAST_SECONDS), MOST_SECONDS)
    too_much = InputError(
        f"reading it takes over {seconds} seconds or {MAX_MEMORY >> 20} MB, the limit for a file "
        "of its size. Keep only the paytables, or paste their text."
    )
    # The other process imports this very package, and nothing from the current folder.
    path = os.pathsep.join([*filter(os.path.isabs, sys.path), str(Path(__file__).parents[3])])
    try:
        reader = subprocess.run(
            [sys.executable, "-P", "-m", __name__, str(seconds)],
            input=data,
            capture_output=True,
            env=os.environ | {"PYTHONPATH": path, "OPENBLAS_NUM_THREADS": "1"},
            timeout=None if sys.platform == "linux" else seconds,
        )
    except subprocess.TimeoutExpired:
        return too_much
    if reader.returncode in (1, -9, -signal.SIGTERM):  # 9 is SIGKILL, which Windows lacks
        why = reader.stderr.decode(errors="replace").strip().rpartition("\n")[2] or "it was killed"
        raise InputError(f"its reader stopped, through no fault of the file ({why}). Try again.")
    # Any other end is that of a limit: PDFium crashes when it runs out of memory.
    return too_much if reader.returncode else pickle.loads(reader.stdout)


def limit_memory(most: int) -> None:
    """Hold this process to so many bytes, where the system can."""
    if sys.platform == "linux":
        import resource

        _, limit = resource.getrlimit(resource.RLIMIT_DATA)
        if limit == resource.RLIM_INFINITY or limit > most:
            resource.setrlimit(resource.RLIMIT_DATA, (most, most))
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))


def _read(data: bytes) -> Grid | InputError:
    if data.startswith((ZIP, OLE)):
        from analyzer.paste.grids.office import office_grid

        kind, read = "xlsx workbook, Word file or the like", office_grid
    else:
        from analyzer.paste.grids.pdf import pdf_grid

        kind, read = "PDF", pdf_grid
    try:
        grid = read(data)
        characters = sum(len(cell.strip()) for row in grid.rows for cell in row.cells)
        check_size(len(grid.rows), characters)
    except InputError as error:
        return error
    except MemoryError:
        os._exit(OUT_OF_MEMORY)
    except Exception:  # a damaged file fails deep inside its library, in any number of ways
        return InputError(f"it is not a readable {kind}. Save it again, or paste its text.")
    return grid


if __name__ == "__main__":
    limit_memory(MAX_MEMORY)
    # Only the processor's time counts, so that a busy machine refuses nothing.
    if sys.platform == "linux":
        signal.setitimer(signal.ITIMER_PROF, int(sys.argv[1]))
    result, sys.stdout = sys.stdout.buffer, sys.stderr  # in case a library prints
    pickle.dump(_read(sys.stdin.buffer.read()), result)
    result.flush()

"""The page under one client and under twenty. It needs Linux, to read the memory of the workers."""

import re
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from statistics import median

from serving import Visitor, pair_plus_edge, serving

CLIENTS, EDITS = 20, 25  # for each, in one batch
HEAVY = """
ante_bonus = {}
six_card_bonus = { flush = 15 }
stakes = { ante = 1, six_card_bonus = 1 }
rules = { decks = 8, sees = "card", removed = ["As", "Kd", "7h"] }
"""


def megabytes(pid):
    """The peak of each process, added up."""
    children = " ".join(path.read_text() for path in Path(f"/proc/{pid}/task").glob("*/children"))
    own = int(re.search(r"VmHWM:\s*(\d+)", Path(f"/proc/{pid}/status").read_text())[1]) / 2**10
    return own + sum(map(megabytes, children.split()))


def seconds_for_a_pay(url, table, first, until=lambda: False):
    """The median server time of the two requests that a change makes. No pay comes twice."""
    visitor, times = Visitor(url), []
    for pay in range(first, first + 50):
        visitor.milliseconds = 0
        visitor.fill(table, straight_flush=pay)
        visitor.edges()
        if until():
            break
        times.append(visitor.milliseconds / 1000)
    assert len(times) >= 10, "the heavy count ended too soon to be in the way"
    return median(times)


def seconds_for_a_crowd(url, batch):
    def client(nth):
        visitor, first = Visitor(url), 100 + (batch * CLIENTS + nth) * EDITS
        for pay in range(first, first + EDITS):
            visitor.fill("pair_plus", straight_flush=pay)
            assert visitor.edges()["pair_plus"] == pair_plus_edge(straight_flush=pay)

    started = time.perf_counter()
    with ThreadPoolExecutor(CLIENTS) as clients:
        list(clients.map(client, range(CLIENTS)))
    return (time.perf_counter() - started) / (CLIENTS * EDITS)


def seconds_beside_heavy_work(url):
    heavy = Visitor(url)
    heavy.change("file", text=HEAVY)
    with ThreadPoolExecutor(1) as other:
        count = other.submit(heavy.edges)
        seconds = seconds_for_a_pay(url, "pair_plus", 5000, until=count.done)
    assert count.result()
    return seconds


def rows():
    """A name, seconds, megabytes and a target for each."""
    with serving() as server:
        url = server.url
        for table in ("pair_plus", "ante_bonus"):
            seconds = min(seconds_for_a_pay(url, table, first) for first in (3000, 4000))
            yield f"page, a pay of {table}", seconds, megabytes(server.pid), "50 ms"
        for batch in range(4):
            seconds = seconds_for_a_crowd(url, batch)
            if batch in (0, 3):
                name = f"page, 20 clients, {(batch + 1) * CLIENTS * EDITS:,} pays"
                yield name, seconds, megabytes(server.pid), "flat memory"
        seconds = seconds_beside_heavy_work(url)
        yield "page, a pay beside a long count", seconds, megabytes(server.pid), ""

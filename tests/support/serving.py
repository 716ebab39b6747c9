"""What the tests and the benchmark of the page share: a server of their own, and a visitor."""

import json
import re
import signal
import subprocess
import sys
from contextlib import contextmanager
from dataclasses import asdict
from decimal import ROUND_HALF_UP, Decimal

import httpx

from analyzer.web.form import form_of
from analyzer.web.state import State

# How often each hand is dealt, of 22,100, as every published table has it.
DEALT = {"straight_flush": 48, "three_of_a_kind": 52, "straight": 720, "flush": 1096, "pair": 3744}
STANDARD = dict(zip(DEALT, (40, 30, 6, 4, 1), strict=True))


def pair_plus_edge(**pays):
    """By hand, from the published counts."""
    returned = sum(DEALT[line] * (pay + 1) for line, pay in (STANDARD | pays).items())
    edge = Decimal(100 * (22100 - returned)) / 22100
    return f"{edge.quantize(Decimal('0.0001'), ROUND_HALF_UP)}%"


def edges_in(html):
    return dict(re.findall(r'data-edge="(\w+)">([^<]*)<', html))


@contextmanager
def serving(*arguments, port=0, cwd=None):
    command = [
        sys.executable,
        "-P",
        "-m",
        "analyzer",
        "serve",
        "--no-open",
        f"--port={port}",
        *arguments,
    ]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen(command, cwd=cwd, **pipes) as process:
        try:
            process.url = process.stdout.readline().strip()
            assert process.url, process.stderr.read()
            yield process
        finally:
            process.send_signal(signal.SIGINT)
            process.said = process.communicate(timeout=60)[1]


class Visitor:
    """It makes the requests that the page's script makes."""

    def __init__(self, url):
        self.http = httpx.Client(base_url=url, trust_env=False, timeout=300)
        opening = re.search(r'id="opening">(.*?)</script>', self.http.get("/").text)[1]
        self.address = json.loads(opening)["address"]
        self.milliseconds = 0  # of server time, in all

    def ask(self, path, **body):
        response = self.http.post(path, json=body)
        assert response.status_code == 200, response.text
        self.milliseconds += float(response.headers["Server-Timing"].rpartition("=")[2])
        return response.json()

    def change(self, do, **rest):
        edited = self.ask("/edit", address=self.address, changes=[{"do": do, **rest}])
        self.address = edited["address"]
        return edited

    def fill(self, kind, **values):
        form = [asdict(part) for part in form_of(State.at(self.address).written.typed())]
        (part,) = (part for part in form if part["kind"] == kind)
        part["pairs"] = [(k, str(values.get(k.rpartition(".")[2], v))) for k, v, _ in part["pairs"]]
        return self.change("form", form=form)

    def edges(self):
        return edges_in(self.ask("/answer", address=self.address)["summary"])

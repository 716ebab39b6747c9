"""`threecard serve` as a server: whom it answers, and what it will not do."""

import os
import signal
import socket
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from urllib.parse import urlsplit

import anyio
import pytest

from analyzer import InputError
from analyzer.web.server import Guard
from analyzer.web.workers import MAX_MEMORY, KilledError, Lane, Workers
from serving import Visitor, edges_in, pair_plus_edge, serving

SECRET = "[pair_plus]\npair = 777\n"
HEAVY = """
ante_bonus = {}
six_card_bonus = { flush = 15 }
stakes = { ante = 1, six_card_bonus = 1 }
rules = { decks = 8, sees = "card", removed = ["As", "Kd", "7h"] }
"""


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("served")
    (folder / "secret.toml").write_text(SECRET)
    (folder / "selectors.py").write_text("raise SystemExit('a stray module was imported')")
    return folder


@pytest.fixture(scope="module")
def server(folder):
    with serving("--allow-host", "odds.example", cwd=folder) as server:
        yield server
    assert "Traceback" not in server.said
    assert sorted(os.listdir(folder)) == ["secret.toml", "selectors.py"]


@pytest.fixture
def visitor(server):
    return Visitor(server.url)


def posted(visitor, path):
    """The connection of a request that has been sent, and is not waited for."""
    raw = socket.create_connection(("127.0.0.1", visitor.http.base_url.port))
    body = f'{{"address": "{visitor.address}"}}'
    head = f"Host: localhost\r\nContent-Type: application/json\r\nContent-Length: {len(body)}"
    raw.sendall(f"POST {path} HTTP/1.1\r\n{head}\r\n\r\n{body}".encode())
    return raw


def test_it_opens_on_the_loopback_with_the_answer_showing(server, visitor):
    assert urlsplit(server.url).hostname == "127.0.0.1"
    assert edges_in(visitor.http.get("/").text) == {"ante_play": "3.3730%", "pair_plus": "2.3167%"}


def test_it_opens_on_the_game_that_is_named_and_ends_quietly(write, tmp_path):
    write("card.txt", "Pair Plus: straight flush 40x, trips 30x, straight 6x, flush 3x, pair 1x")
    with serving(str(tmp_path / "card.txt"), "--set", "pair_plus.straight=5") as server:
        page = Visitor(server.url).http.get("/").text
    assert edges_in(page) == {"pair_plus": pair_plus_edge(straight=5, flush=3)}
    assert "card.txt: line 1" in page
    assert str(tmp_path) not in page
    assert (server.returncode, server.said.count("\n")) == (130, 1)


def test_it_ends_quietly_in_the_middle_of_long_work():
    with serving() as server:
        heavy = Visitor(server.url)
        heavy.change("file", text=HEAVY)
        raw = posted(heavy, "/report")
        Visitor(server.url).edges()  # by now the other has been taken in
    with raw:
        assert b" 503 " in raw.recv(100)
    assert (server.returncode, server.said.count("\n")) == (130, 1)


def test_a_port_in_use_gets_a_plain_message(cli):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert f"port {port} is in use" in cli.error(f"serve --no-open --port {port}")


@pytest.mark.parametrize(
    ("line", "words"),
    [("--port 70000", "from 0 to 65,535"), ("--host ''", "--host is empty"), ("--host []", "--host is empty"), ("nothing.toml", "is not a file")],
)  # fmt: skip
def test_bad_options(cli, line, words):
    assert words in cli.error(f"serve --no-open {line}")


@pytest.mark.parametrize(
    ("host", "is_shared", "status"),
    [
        ("localhost:8221", False, 200), ("127.0.0.1", False, 200), ("[::1]:8221", False, 200), ("[::1]", False, 200),
        ("Odds.Example:80", False, 200), ("other.example", False, 400), ("localhost.other.example", False, 400),
        ("127.0.0.1.other.example:8221", False, 400), ("", False, 400), ("192.0.2.7:8221", False, 400),
        ("192.0.2.7:8221", True, 200), ("other.example:8221", True, 400),
    ],
)  # fmt: skip
def test_the_host_header(host, is_shared, status):
    sent = []

    async def app(scope, receive, send):
        await send({"type": "http.response.start", "status": 200, "headers": []})

    async def send(message):
        sent.append(message)

    scope = {"type": "http", "method": "GET", "headers": [(b"host", host.encode())]}
    anyio.run(Guard(app, ["localhost", "odds.example"], is_shared), scope, None, send)
    assert sent[0]["status"] == status


def test_every_path_is_guarded(visitor):
    for path in ("/", "/static/page.js", "/nothing"):
        assert visitor.http.get(path, headers={"Host": "other.example"}).status_code == 400
        response = visitor.http.get(path, headers={"Host": "odds.example"})
        assert response.status_code == (404 if path == "/nothing" else 200)
        policy = response.headers["Content-Security-Policy"]
        assert "default-src 'none'" in policy
        assert "unsafe" not in policy


def test_another_site_cannot_post(visitor):
    body = f'{{"address": "{visitor.address}"}}'
    for kind, status in (("text/plain", 415), ("application/json", 200)):
        response = visitor.http.post("/answer", content=body, headers={"Content-Type": kind})
        assert response.status_code == status
    assert "access-control-allow-origin" not in visitor.http.options("/answer").headers


def test_no_text_is_taken_as_a_path(visitor, folder):
    for path in ("secret.toml", str(folder / "secret.toml"), "./secret.toml", "-"):
        for asked in ({"text": path}, {"text": " x", "file": path}):
            assert visitor.ask("/read", **asked)["game"] == ""
        assert visitor.change("file", text=path)["editors"]["file_error"]
        for do in ("open", "keep"):
            edit = {"address": visitor.address, "changes": [{"do": do, "entry": path}]}
            assert "Unknown catalog entry" in visitor.http.post("/edit", json=edit).text
    assert visitor.http.get("/static/%2e%2e/app.py").status_code == 404


def test_requests_are_limited_in_size(visitor):
    assert visitor.http.post("/read", json={"text": "x" * 2_000_000}).status_code == 413
    with socket.create_connection(("127.0.0.1", visitor.http.base_url.port)) as raw:
        raw.sendall(
            b"POST /upload HTTP/1.1\r\nHost: localhost\r\nContent-Length: 20000001\r\n"
            b"Content-Type: application/octet-stream\r\n\r\n"
        )
        assert b" 413 " in raw.recv(100)


@pytest.mark.parametrize("path", ["edit", "answer", "hand", "comparison", "read", "cite", "game_file", "upload"])  # fmt: skip
def test_a_request_that_is_not_the_pages_is_refused(visitor, path):
    for body in (b"", b"[]", b"\xff", b'{"address": 1, "text": 1}', b'{"address": "1.x"}'):
        headers = {"Content-Type": "application/json"}
        assert visitor.http.post(path, content=body, headers=headers).status_code == 400


def test_twenty_clients_each_get_their_own_answer(server):
    def edge(pay):
        visitor = Visitor(server.url)
        visitor.fill("pair_plus", straight_flush=pay)
        return visitor.edges()["pair_plus"]

    with ThreadPoolExecutor(20) as clients:
        edges = list(clients.map(edge, range(30, 50)))
    assert edges == [pair_plus_edge(straight_flush=pay) for pay in range(30, 50)]


def test_a_heavy_request_holds_up_no_other_and_a_client_may_hang_up(server, visitor):
    heavy = Visitor(server.url)
    heavy.change("file", text=HEAVY)
    with posted(heavy, "/answer") as raw:
        assert visitor.edges()["pair_plus"] == "2.3167%"
        raw.setblocking(False)
        with pytest.raises(BlockingIOError):  # the heavy one has had no answer yet
            raw.recv(1)
    assert visitor.edges()["ante_play"] == "3.3730%"


def work(monkeypatch, lanes, *job):
    monkeypatch.setattr(os, "environ", os.environ.copy())
    return anyio.run(Workers(*lanes).run, *job)


def test_work_moves_to_the_slow_lane_and_ends_at_its_limit(monkeypatch):
    assert work(monkeypatch, [Lane(1, 0), Lane(1, 300)], abs, -3) == 3
    with pytest.raises(InputError, match=r"more than the page allows: 0\.5 seconds"):
        work(monkeypatch, [Lane(1, 0), Lane(1, 0.5)], time.sleep, 3600)


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux holds a worker to its memory")
def test_work_ends_at_its_limit_of_memory(monkeypatch):
    with pytest.raises(InputError, match="1,000 MB"):
        work(monkeypatch, [Lane(1, 300), Lane(1, 300)], bytearray, MAX_MEMORY)


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no SIGKILL")
def test_a_worker_that_is_killed_is_no_fault_of_the_request(monkeypatch):
    with pytest.raises(KilledError):
        work(monkeypatch, [Lane(1, 300), Lane(1, 300)], signal.raise_signal, signal.SIGKILL)


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no SIGKILL")
def test_work_goes_on_in_another_worker_if_the_first_is_killed(monkeypatch, tmp_path):
    # The shell kills its parent, which is the worker, the first time only.
    once = f"test -e {tmp_path}/done && exit 0; touch {tmp_path}/done; kill -9 $PPID"
    assert work(monkeypatch, [Lane(1, 0), Lane(1, 300)], os.system, once) == 0
    assert (tmp_path / "done").exists()

"""Real browsers: Chromium from the PATH or THREECARD_BROWSER, and Firefox from THREECARD_FIREFOX.

Every test runs in Chromium. Those that are marked `in_firefox_too` also run in Firefox.
"""

import os
import shutil
from functools import cache
from urllib.parse import urlsplit

import pytest
from browsing import PATIENCE
from playwright.sync_api import expect, sync_playwright

from serving import serving

CHROMIUMS = ("chromium", "chromium-browser", "google-chrome", "chrome", "microsoft-edge")
ON_A_MAC = "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome"


@pytest.fixture(scope="module")
def page_server():
    with serving() as server:
        yield server
    assert "Traceback" not in server.said, server.said


@pytest.fixture(scope="module")
def launch():
    """Each browser is started when it is first wanted."""

    @cache
    def launch(name):
        if name == "firefox":
            # Older ones lack commands that Playwright sends, so none is taken from the PATH.
            if not (path := os.environ.get("THREECARD_FIREFOX")):
                pytest.skip("set THREECARD_FIREFOX to a recent Firefox")
            may_read = {"dom.events.testing.asyncClipboard": True}
            options = {"channel": "moz-firefox", "firefox_user_prefs": may_read}
            return playwright.firefox.launch(executable_path=path, **options)
        on_the_path = filter(None, map(shutil.which, (*CHROMIUMS, ON_A_MAC)))
        if not (path := os.environ.get("THREECARD_BROWSER") or next(on_the_path, None)):
            pytest.skip("no Chromium or Chrome was found: install one, or set THREECARD_BROWSER")
        return playwright.chromium.launch(executable_path=path)

    expect.set_options(timeout=PATIENCE)
    with sync_playwright() as playwright:
        yield launch


@pytest.fixture
def visit(request, launch, page_server):
    """Each visit is a new person. None may meet an error of the script, or ask another host."""
    contexts, faults, hosts = [], [], set()
    browser = launch(name := getattr(request, "param", "chromium"))

    def visit(url=page_server.url, width=1280, **options):
        permissions = ["clipboard-read", "clipboard-write"] if name == "chromium" else []
        size = {"width": width, "height": 900}
        contexts.append(browser.new_context(viewport=size, permissions=permissions, **options))
        page = contexts[-1].new_page()
        page.set_default_timeout(PATIENCE)
        page.on("pageerror", lambda error: faults.append(error))
        page.on("console", lambda said: "Security Policy" in said.text and faults.append(said.text))
        page.on("request", lambda request: hosts.add(urlsplit(request.url).hostname))
        page.goto(url)
        return page

    yield visit
    for context in contexts:
        context.close()
    assert (faults, hosts - {None}) == ([], {"127.0.0.1"})

"""What a person does on the page, for the tests in a browser."""

import base64
import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from pastes import lines

PATIENCE = 60_000  # milliseconds; other tests share the machine
in_firefox_too = pytest.mark.parametrize("visit", ["chromium", "firefox"], indirect=True)


def edge(page, bet="pair_plus"):
    return expect(page.locator(f'#summary:not([data-state="waiting"]) [data-edge="{bet}"]'))


def flush(page):
    return page.get_by_label("Pair Plus: Flush", exact=True)


def settle(page):
    expect(page.locator("body.busy")).to_have_count(0)


def press(page, name):
    page.get_by_role("button", name=name).first.click()
    settle(page)


def type_in(page, keys):
    """Wherever the focus is, with a tab for the Tab key."""
    for key in keys:
        page.keyboard.press("Tab" if key == "\t" else key)


def paste(page, sample):
    press(page, "Paste a table")
    page.get_by_label("Your table").fill(lines(sample))


def copied(page, name):
    page.evaluate("navigator.clipboard.writeText('')")
    press(page, name)
    expect(page.locator("#toast")).to_contain_text(re.compile("opied"))
    for _ in range(PATIENCE // 100):
        if text := page.evaluate("navigator.clipboard.readText()"):
            return text
        page.wait_for_timeout(100)
    raise AssertionError(f"{name} copied nothing")


def downloaded(page, name):
    page.get_by_text("Download", exact=True).click()
    with page.expect_download() as download:
        press(page, name)
    return download.value.suggested_filename, Path(download.value.path()).read_text("utf-8")


def hand_over(page, files, event="drop", to="footer"):
    """Drop or paste files, which are given as names and contents."""
    raw = {name: data.encode() if isinstance(data, str) else data for name, data in files.items()}
    script = """(target, [type, files]) => {
        const held = new DataTransfer();
        for (const [name, data] of Object.entries(files)) {
            held.items.add(new File([Uint8Array.from(atob(data), (c) => c.charCodeAt(0))], name));
        }
        const event = new Event(type, { bubbles: true, cancelable: true });
        target.dispatchEvent(Object.assign(event, { dataTransfer: held, clipboardData: held }));
    }"""
    encoded = {name: base64.b64encode(data).decode() for name, data in raw.items()}
    page.locator(to).evaluate(script, [event, encoded])


def column(page, part, nth=1):
    """Of the first table in a part of the page."""
    table = page.locator(f'#{part}:not([data-state="waiting"]) table:visible').first
    return expect(table.locator(f"tbody td:nth-child({nth})"))

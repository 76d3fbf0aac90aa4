"""Real Chromium. A test fails on a script error, or a breach of the content policy."""

import json
import os
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

PATIENCE = 30_000


@pytest.fixture(scope="module")
def browser():
    if not (chromium := shutil.which("chromium")):
        (pytest.fail if os.environ.get("TRICKLAB_REQUIRE_BROWSER") else pytest.skip)("no chromium")
    expect.set_options(timeout=PATIENCE)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium)


@pytest.fixture
def visit(browser):
    """Opens a page in a browser of its own, which has `kept` these things."""
    contexts, complaints = [], []

    def watch(page):
        page.set_default_timeout(PATIENCE)
        page.on("pageerror", complaints.append)
        page.on("console", lambda said: "Policy" in said.text and complaints.append(said.text))

    def visit(url, locale="en", size=(1280, 800), **kept):
        items = [{"name": f"tricklab.{k}", "value": json.dumps(v)} for k, v in kept.items()]
        origin = {"origin": "/".join(url.split("/")[:3]), "localStorage": items}
        context = browser.new_context(
            locale=locale,
            viewport={"width": size[0], "height": size[1]},
            has_touch=min(size) < 500,
            reduced_motion="reduce",
            storage_state={"origins": [origin]},
        )
        contexts.append(context)
        context.on("page", watch)
        page = context.new_page()
        page.goto(url)
        return page

    yield visit
    for context in contexts:
        context.close()
    assert complaints == []

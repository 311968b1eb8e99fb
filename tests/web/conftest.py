"""Headless Chromium, on loopback. Set SCREENSHOTS to a folder to keep each test's last screen."""

import os
import shutil
from contextlib import ExitStack
from pathlib import Path

import pytest
from filelock import FileLock

from tests.support import picture
from tests.web.carriers import Http, Site
from tests.web.user import DESKTOP, PHONE, User
from tools.serving import CHROMIUM, CHROMIUM_FLAGS
from tools.site.build import build

# Chromium's build without a window takes an eighth less time.
BROWSER = os.environ.get("CHROMIUM") or shutil.which("chromium-headless-shell") or CHROMIUM
BRIEF_WASM = "--js-flags=--liftoff-only"  # Optimising it would take longer than a test runs it.


@pytest.fixture(scope="package")
def launch():
    if not BROWSER:
        pytest.skip("Chromium is not on PATH, or named in CHROMIUM")
    from playwright.sync_api import sync_playwright

    with sync_playwright() as driver:
        yield lambda *flags: driver.chromium.launch(
            executable_path=BROWSER, args=[*CHROMIUM_FLAGS, BRIEF_WASM, *flags]
        )


@pytest.fixture(scope="package")
def browser(launch):
    with launch() as browser:
        yield browser


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    """The folder that `python -m tools.site` writes. The processes of one run share it."""
    if not shutil.which("npm"):
        pytest.skip("npm is not on PATH")
    shared = tmp_path_factory.getbasetemp()
    folder = (shared.parent if "PYTEST_XDIST_WORKER" in os.environ else shared) / "site"
    with FileLock(f"{folder}.lock"):
        if not folder.exists():
            build(folder)
    return folder


def pytest_generate_tests(metafunc):
    marks = metafunc.definition.iter_markers("parametrize")
    if "carrier" in metafunc.fixturenames and all(mark.args[0] != "carrier" for mark in marks):
        metafunc.parametrize("carrier", ["http", "site"], indirect=True, scope="package")


def pytest_collection_modifyitems(items):
    """A test of both carriers runs all its cases over HTTP, and its first on the site."""
    over_http = {item.function for item in items if _carrier(item) == "http"}
    first_on_site = {item.function: item for item in items[::-1] if _carrier(item) == "site"}
    items[:] = [
        item
        for item in items
        if _carrier(item) != "site"
        or item.function not in over_http
        or item is first_on_site[item.function]
    ]


def _carrier(item):
    return item.callspec.params.get("carrier") if hasattr(item, "callspec") else None


@pytest.fixture(scope="package")
def carrier(request, tmp_path_factory):
    if request.param == "site":
        running = Site(request.getfixturevalue("site"))
    else:
        running = Http(tmp_path_factory.mktemp("http"))
    running.start()
    yield running
    running.contexts.close()
    running.stop()


@pytest.fixture
def visit(request, browser, carrier):
    """Opens the page as a new user, or in another tab of one's browser.

    No visit may end with a script error, or too wide a page. `before` is a script to run first.
    """
    users, faults = [], []

    def opened(screen=PHONE, url=None, browser=browser, beside=None, before=None, **options):
        if beside:
            context = beside.page.context
        else:
            options |= {**screen, "permissions": ["clipboard-read"]}
            context = contexts.enter_context(carrier.contexts.lent(browser, options))
        page = context.new_page()
        page.on("pageerror", lambda error: faults.append(error.stack))
        page.on("console", lambda line: "Security Policy" in line.text and faults.append(line.text))
        if before:
            page.add_init_script(before)
        page.goto(url or carrier.url)
        users.append(User(page, touch=beside.touch if beside else screen.get("has_touch", False)))
        return users[-1]

    with ExitStack() as contexts:
        yield opened
        for number, page in enumerate(user.page for user in users if not user.page.is_closed()):
            if folder := os.environ.get("SCREENSHOTS"):
                page.screenshot(path=Path(folder, f"{request.node.name}-{number}.png"))
            width = page.evaluate("document.documentElement.scrollWidth")
            assert width <= page.viewport_size["width"]
    assert faults == []


@pytest.fixture
def user(visit):
    return visit()


@pytest.fixture(params=[PHONE, DESKTOP], ids=["touch", "keyboard"])
def anyone(request, visit):
    """On a small phone by touch, and then on a desktop by keyboard."""
    return visit(request.param)


@pytest.fixture
def playing(user):
    """With a picture of GIVENS open."""
    picture().save("p.png")
    user.open("p.png")
    return user

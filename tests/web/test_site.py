"""What only the static site has: its copy on the device, its worker, and its limits."""

import io
import json
import shutil
from pathlib import Path

import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.support import GIVENS, SAMPLES, picture, save_book
from tests.web.carriers import only
from tests.web.user import PHONE, User
from tools.site import build
from tools.site.hosting import SUB_PATH, hosting

INSTALLED = "() => navigator.serviceWorker.controller?.state === 'activated'"
UPDATE = """async () => {
    const registration = await navigator.serviceWorker.ready;
    await registration.update();
    const worker = registration.installing ?? registration.waiting;
    while (worker?.state === "installing") await new Promise((go) => setTimeout(go, 50));
    return worker?.state ?? "redundant";
}"""
VERSION = "[...document.scripts].at(-1).src.split('/').at(-2)"
SHARE = """([{action, method, enctype, params}, bytes]) => {
    const data = new DataTransfer();
    data.items.add(new File([new Uint8Array(bytes)], "shared.png", {type: "image/png"}));
    const input = Object.assign(document.createElement("input"), {type: "file"});
    Object.assign(input, {name: params.files[0].name, files: data.files});
    const form = Object.assign(document.createElement("form"), {action, method, enctype});
    form.append(input);
    document.body.appendChild(form).submit();
}"""
ENDLESS_READ = """
const usual = self.onmessage;
self.onmessage = (event) => {
  if (event.data.asked?.files[0]?.blob.size === 5) for (;;);
  usual(event);
};"""


@pytest.fixture
def host(site):
    with hosting(Path(shutil.copytree(site, "site")).resolve()) as host:
        yield host


@pytest.fixture
def device(browser, host):
    """Opens a fresh tab of one phone's browser, which asks nothing of any other host."""
    asked = []

    def tab():
        page = context.new_page()
        page.goto(host.url)
        return User(page, touch=True)

    with browser.new_context(**PHONE) as context:
        context.on("request", lambda request: asked.append(request.url))
        yield tab
    assert all(url.startswith((host.url, "blob:", "data:")) for url in asked)
    assert all(path.startswith(SUB_PATH) for path in host.asked)


def installed(user):
    user.page.wait_for_function(INSTALLED, timeout=60_000)
    return user


def release_another(site, addition="// Another version."):
    """One with an addition to its worker. Returns its name."""
    [version] = [path for path in site.iterdir() if path.is_dir()]
    page = version.rename(site / "page")
    for name in build.PAGE, build.MANIFEST, build.SERVICE_WORKER:
        [template] = build.PACKAGE.glob(f"*/static/{name}")
        shutil.copy(template, page)
        (site / name).unlink()
    (page / "worker.js").write_text((page / "worker.js").read_text() + addition)
    build.publish(site)
    return next(path.name for path in site.iterdir() if path.is_dir())


def test_after_one_visit_a_fresh_tab_solves_a_photo_with_the_network_off(device, host):
    installed(device()).page.close()
    host.is_up = False
    user = device()
    user.open(SAMPLES / "newspaper.jpg", mode="Solve")
    user.sees("Solved")
    assert Image.open(user.saves()).size == Image.open(SAMPLES / "newspaper.jpg").size


def test_a_cut_download_is_tried_again_and_meanwhile_a_puzzle_can_be_typed(device, host):
    host.cutting = "models.pack"
    user = device()
    expect(user.page.locator("#waiting")).to_contain_text("cut off", timeout=60_000)
    takes_taps = "([x, y]) => Boolean(document.elementFromPoint(x, y).closest('#messages'))"
    assert not user.page.evaluate(takes_taps, user.middle(user.page.locator("#waiting")))
    user.press("Type it in", wait=False)
    user.page.get_by_role("textbox").fill(GIVENS)
    user.press("Use this puzzle", wait=False)
    host.cutting = None
    installed(user).wait()
    user.sees("No mistakes")
    assert sum(path.endswith("packages.pack") for path in host.asked) == 1


def test_a_new_version_replaces_the_old_whole_or_not_at_all_and_keeps_the_work(device, host):
    user = installed(device())
    user.type_in(GIVENS)
    user.write(3, "5")
    old, new = user.page.evaluate(VERSION), release_another(host.folder)

    host.cutting = f"{new}/worker.js"
    assert user.page.evaluate(UPDATE) == "redundant"
    user.page.close()
    user = device()
    assert user.page.evaluate(VERSION) == old

    host.cutting = None
    while user.page.evaluate(UPDATE) != "installed":  # One that was under way may still be cut.
        assert host.asked.count(f"{SUB_PATH}{new}/worker.js") < 5
    host.is_up = False
    for _ in range(20):  # The browser changes over a moment after the last tab has closed.
        user.page.close()
        user = device()
        if user.page.evaluate(VERSION) == new:
            break
    assert user.page.evaluate(VERSION) == new
    user.press("Typed classic puzzle")
    user.finds(3, "your 5, wrong")
    assert sum(path.endswith("models.pack") for path in host.asked) == 1


def test_it_can_be_put_on_a_home_screen_and_a_picture_shared_to_it(device, host):
    user, data = installed(device()), io.BytesIO()
    manifest = user.page.context.new_cdp_session(user.page).send("Page.getAppManifest")
    assert manifest["errors"] == []
    manifest = json.loads(manifest["data"])
    for icon in manifest["icons"]:
        assert "{}x{}".format(*Image.open(host.folder / icon["src"]).size) == icon["sizes"]

    picture().save(data, "PNG")
    with user.page.expect_navigation():
        user.page.evaluate(SHARE, [manifest["share_target"], list(data.getvalue())])
    expect(user.page.get_by_role("status")).to_contain_text("No mistakes", timeout=60_000)
    user.press("Leave")
    user.reload()
    expect(user.button("shared.png")).to_have_count(1)


@only("site")
def test_what_it_cannot_open_is_said_in_a_sentence(user):
    Image.new("1", (9000, 8000)).save("huge.png")
    picture().save("p.ppm")
    for file, words in (
        (save_book("book.pdf", [GIVENS]), "A PDF needs Sudoku Lens on a computer."),
        ("p.ppm", "This browser cannot open this picture"),
        ("huge.png", "over the limit of 65 megapixels"),
    ):
        user.open(file)
        user.is_told(words)


@only("site")
@pytest.mark.parametrize(
    "lack", ["delete window.OffscreenCanvas", "WebAssembly.validate = () => false"]
)
def test_a_browser_that_is_too_old_is_told_so(visit, lack):
    visit(before=lack).is_told("This browser is too old")


def test_work_that_never_ends_does_not_freeze_the_page_and_can_be_cancelled(device, host):
    release_another(host.folder, ENDLESS_READ)
    user = installed(device())
    user.open({"name": "slow.png", "mimeType": "image/png", "buffer": b"12345"}, wait=False)
    expect(user.page.locator("#waiting")).to_contain_text("Reading", timeout=60_000)
    user.page.wait_for_timeout(500)  # for the question to reach the worker
    user.press("Cancel")
    user.type_in(GIVENS)
    user.sees("No mistakes")

"""Solve a photo through the static site in Firefox and in WebKitGTK, and keep each one's screen.

It needs Selenium, Firefox with geckodriver, Debian's `webkit2gtk-driver`, and a display.
"""

import argparse
import shutil
from pathlib import Path

from selenium import webdriver
from selenium.webdriver.remote.webdriver import WebDriver
from selenium.webdriver.support.wait import WebDriverWait

from tools.site.hosting import hosting

PHOTO = Path(__file__).parents[1] / "samples/newspaper.jpg"
PATIENCE = 120  # seconds
DROP = """
const data = new DataTransfer();
data.items.add(new File([new Uint8Array(arguments[0])], "photo.jpg"));
dispatchEvent(Object.assign(new Event("drop"), {dataTransfer: data}));"""
IS_READY = """return Boolean(navigator.serviceWorker?.controller)
    && document.getElementById("busy").hidden || /too old/.test(document.body.innerText)"""


def firefox() -> WebDriver:
    options = webdriver.FirefoxOptions()
    options.binary_location = shutil.which("firefox-esr") or shutil.which("firefox")
    return webdriver.Firefox(options, webdriver.FirefoxService(shutil.which("geckodriver")))


def webkit() -> WebDriver:
    service = webdriver.WebKitGTKService(shutil.which("WebKitWebDriver"))
    return webdriver.WebKitGTK(webdriver.WebKitGTKOptions(), service)


def solve(browser: WebDriver, url: str) -> str:
    """What the page says of the photo."""
    browser.get(url)
    wait = WebDriverWait(browser, PATIENCE)
    wait.until(lambda _: browser.execute_script(IS_READY))
    buttons = browser.find_elements("xpath", "//button[starts-with(normalize-space(), 'Solve')]")
    next(button for button in buttons if button.is_displayed()).click()
    browser.execute_script(DROP, list(PHOTO.read_bytes()))
    said = "return [...document.querySelectorAll('[role=status], [role=alert]')]"
    said += ".filter((each) => each.offsetParent).map((each) => each.innerText).join(' ').trim()"
    wait.until(lambda _: browser.execute_script("return document.body.ariaBusy === 'false'"))
    return wait.until(lambda _: browser.execute_script(said))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(prog="python -m tools.browsers", description=__doc__)
    parser.add_argument("site", type=Path, help="a folder that tools.site wrote")
    parser.add_argument("screens", type=Path, help="a folder")
    args = parser.parse_args()
    for launch in firefox, webkit:
        with hosting(args.site) as host, launch() as browser:
            try:
                name = f"{launch.__name__} {browser.capabilities['browserVersion']}"
                print(f"{name}: {solve(browser, host.url)!r}", flush=True)
            finally:
                browser.save_screenshot(str(args.screens / f"{launch.__name__}.png"))

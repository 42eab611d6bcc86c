import os
import re
import shutil
import threading

import pytest
from playwright.sync_api import expect, sync_playwright
from werkzeug.serving import make_server

# The headless shell is the same engine with no windows, and opens a page for half the work.
_CHROMIUMS = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
# Without this, the shell's text is wider or narrower than Chromium's.
_USUAL_TEXT = "--font-render-hinting=slight"
_QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]
_UNUSED = [
    # For each window Chromium would load its own address bar's pages, and start a spare process.
    *("WebUIOmniboxPopup", "WebUIOmniboxAimPopup", "WebUIOmniboxFullPopup", "SpareRendererForSitePerProcess"),
    # For each page that is opened it would build a new frame.
    *("RenderDocument", "ProactivelySwapBrowsingInstance", "BackForwardCache"),
    # This list takes the place of Playwright's own, so it repeats what keeps clicks sure and the network quiet.
    *("AvoidUnnecessaryBeforeUnloadCheckSync", "DestroyProfileOnBrowserClose", "PaintHolding", "HttpsUpgrades"),
    *("BlockOriginHeaderModificationOnRedirect", "AvoidCorsURLLoaderRestartOnRedirect"),
    *("DialMediaRouteProvider", "GlobalMediaControls", "MediaRouter", "LensOverlay", "Translate", "AimEnabled"),
    *("OptimizationHints", "NetworkTimeServiceQuerying", "ThirdPartyStoragePartitioning"),
]
_LIGHT = [
    *("--disable-gpu", "--disable-software-rasterizer", f"--disable-features={','.join(_UNUSED)}"),
    *("--in-process-gpu", "--enable-features=NetworkServiceInProcess2"),
    # A full-screen window must have room for a page, or a click in another site's frame goes astray.
    "--screen-info={1280x800}",
    # No page lives long enough to repay optimising its scripts.
    "--js-flags=--no-turbofan --no-maglev",
]
_FIREFOX = {
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    # As on a phone, they take no width.
    "ui.useOverlayScrollbars": 1,
    # Its driver cannot click in a frame that has a process of its own.
    "fission.webContentIsolationStrategy": 0,
}
# It reports these as errors: keeping our cookie out of another site's frame, and a formula that has half arrived.
_FIREFOX_REMARKS = re.compile("cross-site context and its “SameSite”|Incorrect number of children")

# A busy machine is slow, and no test is about speed.
expect.set_options(timeout=30_000)


def find_program(setting, *names):
    if program := next(filter(None, map(shutil.which, (os.environ.get(setting, names[0]), *names))), None):
        return program
    return (pytest.fail if os.environ.get("CI") else pytest.skip)(f"Install {names[0]}, or set {setting}.")


@pytest.fixture(scope="session")
def browser(request):
    with sync_playwright() as playwright:
        if request.config.getoption("firefox"):
            program = find_program("QUIZAPP_FIREFOX", "firefox", "firefox-esr")
            # This channel drives an ordinary Firefox, and not Playwright's own build.
            browser = playwright.firefox.launch(
                channel="moz-firefox", executable_path=program, firefox_user_prefs=_FIREFOX
            )
        else:
            program = find_program("QUIZAPP_CHROMIUM", *_CHROMIUMS)
            browser = playwright.chromium.launch(executable_path=program, args=[_USUAL_TEXT, *_QUIET, *_LIGHT])
        yield browser
        browser.close()


def _hide_toolbars(page):
    """Chromium draws its tabs and spinner even with no screen. The page keeps its own size."""
    session = page.context.new_cdp_session(page)
    window = session.send("Browser.getWindowForTarget")["windowId"]
    session.send("Browser.setWindowBounds", {"windowId": window, "bounds": {"windowState": "fullscreen"}})
    session.detach()


@pytest.fixture
def new_page(browser):
    """Opens a page in a fresh browser profile. A script error or a breach of the security policy fails the test."""
    contexts, faults = [], []

    def open_page(**options):
        contexts.append(browser.new_context(**options))
        page = contexts[-1].new_page()
        if browser.browser_type.name == "chromium":
            _hide_toolbars(page)
        page.on("pageerror", lambda error: faults.append(str(error)))
        page.on("console", lambda message: "Content Security Policy" in message.text and faults.append(message.text))
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert [fault for fault in faults if not _FIREFOX_REMARKS.search(fault)] == []


@pytest.fixture
def page(new_page):
    return new_page()


@pytest.fixture
def site(app):
    """The address of the app, served from this process so that a test can move its clock."""
    server = make_server("127.0.0.1", 0, app, threaded=True)
    threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
    yield f"http://127.0.0.1:{server.port}"
    server.shutdown()
    server.server_close()

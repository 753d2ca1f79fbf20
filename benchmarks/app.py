"""The app's server on the current folder, and a headless Chromium to open its pages."""

import atexit
import contextlib
import functools
import json
import os
import shutil
import subprocess
from collections.abc import Iterator
from dataclasses import dataclass
from http.client import HTTPConnection
from typing import Any
from urllib.parse import urlencode, urlsplit

from playwright.sync_api import Browser, Page, sync_playwright

QUIET = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"]

# Slips, a solver's analysis and a live world's frames go on coming after their page has opened.
COUNT_FETCHES = """
const plainFetch = fetch;
window.fetching = 0;
window.fetch = async (...request) => {
  if (/[/](slips|analysis|frames)/.test(request[0])) return plainFetch(...request);
  window.fetching++;
  const answer = await plainFetch(...request);
  const body = await answer.arrayBuffer();
  window.fetching--;
  return new Response(body, answer);
};
"""

SETTLE = """async (text) => {
  for (let calm = 0, start = performance.now(); calm < 2; ) {
    await new Promise(requestAnimationFrame);
    const [main, failure] = ["main", "[role=alert]"].map((it) => document.querySelector(it)?.textContent);
    if (failure || performance.now() - start > 60_000) throw new Error(failure ?? main.slice(0, 500));
    calm = window.fetching === 0 && main?.includes(text) && !document.querySelector(".waiting") ? calm + 1 : 0;
  }
}"""


@functools.cache
def browser() -> Browser:
    names = [os.environ.get("CHROMIUM", "chromium"), "chromium-browser", "google-chrome"]
    playwright = sync_playwright().start()
    atexit.register(playwright.stop)
    path = next(filter(None, map(shutil.which, names)))
    return playwright.chromium.launch(executable_path=path, args=[*QUIET, "--enable-precise-memory-info"])


@dataclass
class App:
    process: int
    address: str
    page: Page | None

    @classmethod
    @contextlib.contextmanager
    def serve(cls, binary: str, with_page: bool) -> Iterator["App"]:
        with contextlib.ExitStack() as stack:
            words = [binary, "open", ".", "--no-browser"]
            server = stack.enter_context(subprocess.Popen(words, stdout=subprocess.PIPE, text=True))
            stack.callback(server.kill)
            assert server.stdout
            address, page = server.stdout.readline().split()[-1], None
            if with_page:
                page = stack.enter_context(browser().new_page(viewport={"width": 1280, "height": 800}))
                page.add_init_script(COUNT_FETCHES)
                page.goto(f"{address}#/nowhere")
                page.get_by_role("alert").wait_for()
            yield cls(server.pid, address, page)

    def fetch(self, path: str, body: object = None, **query: object) -> bytes:
        """Posts the `body` if there is one."""
        parts, method = urlsplit(self.address), "GET" if body is None else "POST"
        with contextlib.closing(HTTPConnection(parts.netloc)) as connection:
            sent = None if body is None else json.dumps(body)
            url = f"/api/{path}?{parts.query}&{urlencode(query)}"
            connection.request(method, url, sent, {"Content-Type": "application/json"})
            answer = connection.getresponse()
            content = answer.read()
        assert answer.status == 200, f"{path}: {content!r}"
        return content

    def ask(self, path: str, body: object = None) -> Any:
        return json.loads(self.fetch(path, body))

    def visit(self, view: str, text: str = "") -> Page:
        """Waits until the page shows `text`, and for two frames has had nothing to load."""
        assert self.page
        with self.page.expect_navigation():
            self.page.evaluate("(view) => { location.hash = view }", f"/{view}")
        self.page.evaluate(SETTLE, text)
        return self.page

    def heap_megabytes(self) -> float:
        return float(self.page.evaluate("performance.memory.usedJSHeapSize")) / 2**20 if self.page else 0

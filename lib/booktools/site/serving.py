"""Serve a built site on this machine as GitHub Pages would: under a sub-path, and gzipped."""

import gzip
import mimetypes
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from threading import Thread
from urllib.parse import unquote, urlsplit

from playwright.sync_api import Browser

from booktools.site.browser import unfold

PREFIX = "/someone/book/"


@contextmanager
def served(site: Path) -> Iterator[str]:
    """The address of the site, for tests and benchmarks."""
    files = {PREFIX + p.relative_to(site).as_posix(): p for p in site.rglob("*") if p.is_file()}
    packed = cache(lambda path: gzip.compress(path.read_bytes(), 6))

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self) -> None:
            path = files.get(unquote(urlsplit(self.path).path))
            if path is None:
                return self.send_error(404)
            self.send_response(200)
            self.send_header("Content-Type", mimetypes.guess_type(path)[0] or "text/plain")
            self.send_header("Content-Encoding", "gzip")
            self.send_header("Content-Length", str(len(packed(path))))
            self.end_headers()
            self.wfile.write(packed(path))

        def log_message(self, *_: object) -> None:
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}{PREFIX}"
        finally:
            server.shutdown()


def page_weight(browser: Browser, url: str, width: int) -> int:
    """The gzipped bytes of a served page and of all that it loads, on a screen of this width."""
    with browser.new_context(viewport={"width": width, "height": 800}) as context:
        page, sizes = context.new_page(), []
        page.on("response", lambda got: sizes.append(int(got.headers.get("content-length", 0))))
        page.goto(url)
        unfold(page)  # Playwright's "networkidle" can miss a late font, or never come
        return sum(sizes)

"""Practises once on the site at the given address, with nothing but the standard library."""

import re
import sys
from urllib.parse import urlencode, urljoin
from urllib.request import HTTPCookieProcessor, ProxyHandler, build_opener

browser = build_opener(ProxyHandler({}), HTTPCookieProcessor())


def visit(path: str, **fields: str) -> tuple[str, str]:
    with browser.open(urljoin(sys.argv[1], path), urlencode(fields).encode() or None) as response:
        return response.url, response.read().decode()


_, home = visit("/")
visit("/notes/regression")
visit(re.findall(r'rel="stylesheet" href="(.+?)"', home)[0])
token = re.findall(r'name="csrf_token"[^>]* value="(.+?)"', home)[0]
attempt, _ = visit("/practice", csrf_token=token, pick="interpret-slope")
_, marked = visit(attempt, csrf_token=token, **{"answer-answer": "zebra"})
assert "zebra" in marked and "data-save" not in marked

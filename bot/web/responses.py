"""Bytes that are ready to send, and the headers that go with every answer."""

import gzip
import hashlib
import json
import re
from functools import lru_cache
from typing import NamedTuple

from aiohttp import web

HTML = "text/html; charset=utf-8"
JSON = "application/json"
CSV = "text/csv; charset=utf-8"
POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
    "form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
)
LISTED = {
    "Server": "leaguebot",
    "Content-Security-Policy": POLICY,
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "no-referrer",
    # Asked for again each time, so that a site that is switched off is gone from caches too.
    "Cache-Control": "private, no-cache",
    "Vary": "Accept-Encoding",
}
UNLISTED = LISTED | {"X-Robots-Tag": "noindex, nofollow"}
UNCHANGING = LISTED | {"Cache-Control": "public, max-age=31536000, immutable"}


class Content(NamedTuple):
    """What a page function returns."""

    body: bytes
    type: str = HTML
    status: int = 200


def json_content(value: object, status: int = 200) -> Content:
    """Decimals and fractions become plain numbers."""
    body = json.dumps(value, ensure_ascii=False, separators=(",", ":"), default=float)
    return Content(body.encode(errors="replace"), JSON, status)


def is_for_programs(path: str) -> bool:
    return path.endswith((".json", ".csv"))


class Prepared(NamedTuple):
    content: Content
    gzipped: bytes | None  # None where it would be no smaller
    etag: str

    @classmethod
    def of(cls, content: Content) -> "Prepared":
        packed = gzip.compress(content.body, 6, mtime=0)
        digest = hashlib.sha256(content.body).hexdigest()[:20]
        return cls(content, packed if len(packed) < len(content.body) else None, f'W/"{digest}"')

    @property
    def size(self) -> int:
        return len(self.content.body) + len(self.gzipped or b"")

    def answer(self, request: web.BaseRequest, headers: dict[str, str]) -> web.Response:
        body, kind, status = self.content
        headers = headers.copy()
        if kind in (JSON, CSV):
            headers["Access-Control-Allow-Origin"] = "*"
        if status == 200:
            headers["ETag"] = self.etag
            if self.etag[2:] in request.headers.get("If-None-Match", ""):
                return web.Response(status=304, headers=headers)
        headers["Content-Type"] = kind
        if self.gzipped and _takes_gzip(request.headers.get("Accept-Encoding", "")[:200]):
            body, headers["Content-Encoding"] = self.gzipped, "gzip"
        return web.Response(body=body, status=status, headers=headers)


@lru_cache(maxsize=64)
def _takes_gzip(accepted: str) -> bool:
    return bool(re.search(r"\bgzip\b(?!\s*;\s*q=0(\.0*)?\s*(,|$))", accepted, re.IGNORECASE))

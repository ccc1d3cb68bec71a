"""What keeps other sites from acting through a user's browser."""

import ipaddress
import re

from starlette.datastructures import Headers, MutableHeaders
from starlette.requests import Request
from starlette.responses import JSONResponse, PlainTextResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from patternsmith.web.failures import is_api

SAFE_METHODS = ("GET", "HEAD", "OPTIONS")
RESPONSE_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
        "connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
    ),
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Cache-Control": "no-cache",
    # The pages tell a proxy's reply from ours by this.
    "Patternsmith": "reply",
}
_PROXY_HEADERS = ("forwarded", "x-forwarded-for", "x-real-ip")
_HOST = re.compile(r"(?:\[(?P<bracketed>[^\]]+)\]|(?P<plain>[^:]+))(?::\d+)?")


class Guard:
    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                for name, value in RESPONSE_HEADERS.items():
                    headers.setdefault(name, value)
            await send(message)

        refusal = _refusal(scope) if scope["type"] == "http" else None
        await (refusal or self._app)(scope, receive, send_with_headers)


def _refusal(scope: Scope) -> Response | None:
    if scope["method"] in SAFE_METHODS or _is_own_request(Headers(scope=scope)):
        return None
    refusal = "The request came from another site. Nothing was changed."
    if is_api(Request(scope)):
        return JSONResponse({"detail": refusal}, 403)
    return PlainTextResponse(refusal, 403)


def _is_own_request(headers: Headers) -> bool:
    """A browser sends one of these two with every unsafe request; other clients need neither.

    The first holds behind any proxy. The second leaves out the scheme, which a proxy may hide.
    """
    if site := headers.get("sec-fetch-site"):
        return site in ("same-origin", "none")
    origin = headers.get("origin")
    return origin is None or origin.lower().partition("://")[2] == headers.get("host", "?").lower()


def is_local(headers: Headers) -> bool:
    """Another site can point its own name at this machine, but cannot change the Host header.

    A proxy can, and then brings in requests from anywhere.
    """
    found = _HOST.fullmatch(headers.get("host", ""))
    is_forwarded = any(name in headers for name in _PROXY_HEADERS)
    return bool(found and is_loopback(found["bracketed"] or found["plain"]) and not is_forwarded)


def is_loopback(host: str) -> bool:
    try:
        return host.lower() == "localhost" or ipaddress.ip_address(host).is_loopback
    except ValueError:
        return False

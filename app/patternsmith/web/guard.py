"""What keeps other sites out of a server that has no sign-in."""

import ipaddress
import re

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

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
}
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


def _refusal(scope: Scope) -> PlainTextResponse | None:
    headers = Headers(scope=scope)
    host = headers.get("host", "")
    # Another site can point its own name at this machine, but cannot change the Host header.
    if not _is_loopback(host):
        return PlainTextResponse("Open Patternsmith at 127.0.0.1 or localhost.", 400)
    if scope["method"] in SAFE_METHODS:
        return None
    # A browser sends one of these two with every unsafe request; other clients need neither.
    own_origin = f"{scope['scheme']}://{host}".lower()
    if headers.get("origin", own_origin).lower() != own_origin or headers.get(
        "sec-fetch-site", "none"
    ) not in ("none", "same-origin"):
        return PlainTextResponse("The request came from another site. Nothing was changed.", 403)
    return None


def _is_loopback(host: str) -> bool:
    found = _HOST.fullmatch(host.lower())
    name = (found["bracketed"] or found["plain"]) if found else ""
    try:
        return name == "localhost" or ipaddress.ip_address(name).is_loopback
    except ValueError:
        return False

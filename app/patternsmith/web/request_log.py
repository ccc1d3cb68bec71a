"""One log record for each request. Queries and bodies stay out of it: they hold users' text."""

import logging
import time

from starlette.types import ASGIApp, Message, Receive, Scope, Send

logger = logging.getLogger(__name__)

_UNLOGGED = ("/health", "/ready", "/static/")


class RequestLog:
    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        start = time.monotonic()

        async def send_and_log(message: Message) -> None:
            if message["type"] == "http.response.start" and not scope["path"].startswith(_UNLOGGED):
                account = scope.get("state", {}).get("account")
                fields = {
                    "method": scope["method"],
                    "path": scope["path"],
                    "status": message["status"],
                    "ms": round(1000 * (time.monotonic() - start)),
                    "user": account.name if account else "",
                    "address": scope.get("client") and scope["client"][0],
                }
                logger.info("Served a request.", extra=fields)
            await send(message)

        await self._app(scope, receive, send_and_log)

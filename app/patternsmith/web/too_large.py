"""The answer to a request whose body is past its route's limit.

Starlette sends a plain "Content Too Large" in place of whatever an error handler gives.
"""

from fastapi import Request
from starlette.middleware.body_limit import MAX_BODY_SIZE_SCOPE_KEY
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from patternsmith.intake.limits import MB
from patternsmith.web.failures import show


class ExplainTooLarge:
    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        is_refused = False

        async def send_explained(message: Message) -> None:
            nonlocal is_refused
            if message.get("status") == 413:
                is_refused = True
                refusal = _refusal(scope[MAX_BODY_SIZE_SCOPE_KEY])
                await show(Request(scope), 413, refusal)(scope, receive, send)
            elif not is_refused:
                await send(message)

        await self._app(scope, receive, send_explained)


def _refusal(limit: int) -> str:
    return f"Nothing was changed. That is past the limit of {limit // MB:,} MB. Send less at once."

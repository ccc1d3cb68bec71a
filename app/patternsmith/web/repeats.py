"""Makes every write safe to send again: a request with an Idempotency-Key is carried out once.

The reply repeats the key. That tells the sender that an earlier copy was looked for, so that a
refusal holds for all the copies.
"""

import asyncio
import hashlib
import logging
from contextlib import suppress
from weakref import WeakValueDictionary

from fastapi import Request
from fastapi.concurrency import run_in_threadpool
from starlette.datastructures import MutableHeaders
from starlette.requests import ClientDisconnect
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from patternsmith.store import receipts
from patternsmith.store.database import StorageError
from patternsmith.web.failures import NO_DATABASE, already_done, show
from patternsmith.web.guard import SAFE_METHODS
from patternsmith.workflows.workspace import Workspace

logger = logging.getLogger(__name__)

HEADER = "Idempotency-Key"


class Repeats:
    def __init__(self, app: ASGIApp, workspace: Workspace) -> None:
        self._app = app
        self._workspace = workspace
        self._under_way = WeakValueDictionary[str, asyncio.Lock]()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        is_write = scope["type"] == "http" and scope["method"] not in SAFE_METHODS
        if not is_write or HEADER not in (request := Request(scope, receive)).headers:
            await self._app(scope, receive, send)
            return
        # A copy that ran beside the first could trip over its work, as on a name that it took.
        key = _stored_key(request)
        async with self._under_way.setdefault(key, asyncio.Lock()):
            await self._serve_once(request, key, send)

    async def _serve_once(self, request: Request, key: str, send: Send) -> None:
        scope, receive = request.scope, request.receive

        async def send_with_key(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message)[HEADER] = request.headers[HEADER]
            await send(message)

        try:
            is_done = await run_in_threadpool(self._is_done, key)
        except StorageError as error:
            logger.error("%s", error)
            await show(request, 503, NO_DATABASE)(scope, receive, send)
            return
        if is_done:
            # A browser that is still sending a file would not read the reply.
            with suppress(ClientDisconnect):
                async for _ in request.stream():
                    pass
            await already_done(request)(scope, receive, send_with_key)
            return
        with receipts.under_key(key):
            await self._app(scope, receive, send_with_key)

    def _is_done(self, key: str) -> bool:
        with self._workspace.read() as db:
            return receipts.exists(db, key)


def _stored_key(request: Request) -> str:
    """Each person and each address has keys of its own."""
    account = getattr(request.state, "account", None)
    parts = account and account.id, request.method, request.scope["path"], request.headers[HEADER]
    return hashlib.sha256(ascii(parts).encode()).hexdigest()

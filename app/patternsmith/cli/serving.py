"""Run the web server, with a worker beside it."""

import ipaddress
import signal
import socket
import threading
import webbrowser
from contextlib import nullcontext

import uvicorn

from patternsmith.errors import UserError
from patternsmith.logs import announce, start_logging
from patternsmith.web.app import create_app
from patternsmith.web.guard import is_loopback
from patternsmith.web.rendering import compile_templates
from patternsmith.worker.process import supervised_worker
from patternsmith.workflows.accounts.users import has_accounts
from patternsmith.workflows.workspace import Workspace


def require_accounts(workspace: Workspace, host: str) -> None:
    if not is_loopback(host) and not has_accounts(workspace):
        raise UserError(
            f'Other machines could reach "{host}", so everyone must sign in, and there are no '
            "accounts yet. Add one with: patternsmith users add NAME --role admin"
        )


def listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server((host, port), family=family)
    except OSError as error:
        raise UserError(
            f'Cannot listen on port {port} of "{host}": {error.strerror}. '
            "Choose another with --port or --host."
        ) from error
    # Connections inherit this. Without it, each response waits 40 ms for an acknowledgement.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def serve_on(
    listener: socket.socket,
    workspace: Workspace,
    page: str = "/",
    *,
    open_browser: bool = False,
    with_worker: bool = True,
) -> None:
    start_logging(workspace.config, "server")
    host, port = listener.getsockname()[:2]
    url = f"http://{f'[{host}]' if ':' in host else host}:{port}{page}"
    config = uvicorn.Config(
        create_app(workspace, shared=not ipaddress.ip_address(host).is_loopback),
        log_config=None,
        access_log=False,
        forwarded_allow_ips=workspace.config.trusted_proxies,
        ws="none",
        timeout_graceful_shutdown=3,
    )
    # uvicorn raises the signal again once it has stopped, and the worker must be stopped too.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        with supervised_worker(workspace.config) if with_worker else nullcontext():
            announce(workspace.config, f"Patternsmith is at {url} (Ctrl-C stops it)")
            if open_browser:
                threading.Thread(target=webbrowser.open, args=(url,), daemon=True).start()
            threading.Thread(target=compile_templates, daemon=True).start()
            uvicorn.Server(config).run([listener])
    except KeyboardInterrupt:
        announce(workspace.config, "Stopped. Every decision is saved.")

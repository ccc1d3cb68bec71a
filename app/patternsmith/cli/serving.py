"""Run the web server with a worker beside it."""

import ipaddress
import logging
import signal
import socket
import threading
import webbrowser

import uvicorn

from patternsmith.cli.output import say
from patternsmith.errors import UserError
from patternsmith.web.app import create_app
from patternsmith.worker.process import supervised_worker
from patternsmith.workflows.workspace import Workspace


def listen(host: str, port: int) -> socket.socket:
    """Take the port first, so that a busy one is reported before any other work."""
    try:
        address = ipaddress.ip_address("127.0.0.1" if host == "localhost" else host)
    except ValueError:
        address = None
    if address is None or not address.is_loopback:
        raise UserError(
            f'Patternsmith has no sign-in, so it will not listen on "{host}". '
            "Use 127.0.0.1, and reach it from elsewhere through an SSH tunnel."
        )
    family = socket.AF_INET6 if address.version == 6 else socket.AF_INET
    try:
        listener = socket.create_server((str(address), port), family=family)
    except OSError as error:
        raise UserError(
            f"Cannot listen on port {port}: {error.strerror}. Choose another with --port."
        ) from error
    # Connections inherit this. Without it, each response waits 40 ms for an acknowledgement.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def serve_on(
    listener: socket.socket, workspace: Workspace, page: str = "/", *, open_browser: bool = False
) -> None:
    logging.basicConfig(format="%(asctime)s server %(levelname)s %(message)s")
    host, port = listener.getsockname()[:2]
    url = f"http://{f'[{host}]' if ':' in host else host}:{port}{page}"
    config = uvicorn.Config(
        create_app(workspace), log_config=None, proxy_headers=False, timeout_graceful_shutdown=3
    )
    # uvicorn raises the signal again once it has stopped, and the worker must be stopped too.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        with supervised_worker(workspace.config):
            say(f"Patternsmith is at {url} (Ctrl-C stops it)")
            if open_browser:
                threading.Thread(target=webbrowser.open, args=(url,), daemon=True).start()
            uvicorn.Server(config).run([listener])
    except KeyboardInterrupt:
        say("Stopped. Every decision is saved.")

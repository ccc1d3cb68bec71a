"""Parse on the workers of a Dask cluster."""

from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError, Executor, Future
from contextlib import contextmanager
from importlib import import_module
from importlib.metadata import version
from types import ModuleType
from typing import Any, TypeVar

from patternsmith.errors import UserError

R = TypeVar("R")
# Dask is an optional extra, and few of its functions have types.
Client = Any

CONNECT_SECONDS = 10
WORKER_SECONDS = 60
_BATCHES_FOR_EACH_WORKER = 4


class Cluster(Executor):
    """Dask runs a batch again elsewhere if the worker that had it dies."""

    def __init__(self, client: Client) -> None:
        self._executor: Executor = client.get_executor(pure=False)
        self.in_flight = _BATCHES_FOR_EACH_WORKER * len(client.nthreads())

    def submit(self, function: Callable[..., R], /, *args: Any, **kwargs: Any) -> Future[R]:
        return self._executor.submit(function, *args, **kwargs)


@contextmanager
def cluster_at(address: str) -> Iterator[Cluster]:
    with _connect(address) as client:
        _check_workers(client, address)
        try:
            yield Cluster(client)
        except _dask().KilledWorker as error:
            raise UserError(
                f"One batch killed several Dask workers at {address}. Give them more memory."
            ) from error
        except Exception as error:
            if client.status == "running" and not isinstance(error, CancelledError):
                raise
            raise UserError(
                f"The Dask scheduler at {address} went away. Run the command again once it is back."
            ) from error


def _dask() -> ModuleType:
    try:
        return import_module("distributed")
    except ImportError as error:
        raise UserError(
            "A scheduler needs Dask. Install Patternsmith with its extra: pip install '.[dask]'"
        ) from error


def _connect(address: str) -> Client:
    try:
        return _dask().Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise UserError(
            f'No Dask scheduler answers at "{address}". An address reads tcp://HOST:8786.'
        ) from error


def _check_workers(client: Client, address: str) -> None:
    """Another version might give other frames."""
    try:
        client.wait_for_workers(1, timeout=WORKER_SECONDS)
    except TimeoutError as error:
        raise UserError(
            f"The Dask scheduler has no workers. Start some: dask worker {address} --nthreads 1"
        ) from error
    own = version("patternsmith")
    for worker, theirs in client.run(version, "patternsmith", on_error="return").items():
        if theirs != own:
            raise UserError(f"Install Patternsmith {own} on the Dask worker {worker}.")

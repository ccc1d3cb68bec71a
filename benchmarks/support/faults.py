"""Make decisions while things break, and then audit what the database holds."""

import random
import threading
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress
from dataclasses import dataclass, field
from itertools import count, cycle

import httpx2

from .analysts import Analyst, new_token
from .processes import Service, environment, free_port, wait_for

_UNDO_SHARE = 0.05
_CORRECTION_SHARE = 0.25


@dataclass
class Ledger:
    """What the clients were told. Each decision and correction is known by a note of its own."""

    acknowledged: list = field(default_factory=list)
    refused: list = field(default_factory=list)
    in_doubt: list = field(default_factory=list)
    """Sent, but the reply was lost or was an error. It may be stored, though only once."""
    errors: list = field(default_factory=list)
    failed_jobs: list = field(default_factory=list)
    """The text of each page that offered to try a job again."""
    events: Counter = field(default_factory=Counter)


class Storm:
    """A server, workers and clients on one installation."""

    def __init__(self, workspace, project_ids, workers):
        self.ledger = Ledger()
        self._stack = ExitStack()
        self._calm = threading.Event()
        self._notes = count(1)
        env, port = environment(workspace.config), free_port()
        self.server = Service(["serve", "--no-worker", "--port", port], env)
        self.workers = [Service(["worker"], env) for _ in range(workers)]
        self._clients = [
            Analyst(f"http://127.0.0.1:{port}", new_token(workspace, f"analyst {n}"), project, n)
            for n, project in enumerate(project_ids)
        ]

    def __enter__(self):
        for part in (self.server, *self.workers, *self._clients):
            self._stack.enter_context(part)
        threads = self._stack.enter_context(ThreadPoolExecutor(len(self._clients)))
        self._running = [threads.submit(self._review, client) for client in self._clients]
        self._stack.callback(self.stop_clients)
        return self

    def __exit__(self, *_exception):
        self._stack.close()

    def stop_clients(self):
        self._calm.set()
        for client in self._running:
            client.result()

    def wait_for_decisions(self, total):
        def is_reached():
            self._revive()
            for client in self._running:
                if client.done():
                    client.result()
            return len(self.ledger.acknowledged) >= total

        try:
            wait_for(is_reached)
        except AssertionError as error:
            logs = [service.log[-2000:] for service in (self.server, *self.workers)]
            error.add_note("\n".join([*logs, f"The last error was {self.ledger.errors[-1:]}."]))
            raise

    def rage(self, decisions, kills, postgres):
        """Spread the kills, and two restarts of any PostgreSQL, over the decisions."""
        draw = random.Random(0)
        victims = cycle([part for worker in self.workers for part in (worker, self.server)])
        restarts = {kills // 3: True, 2 * kills // 3: False} if postgres else {}
        for number in range(kills):
            due = (number + 1) * decisions // (kills + 1)
            # Each kill meets a system at work, however far the last one overshot.
            self.wait_for_decisions(max(due, len(self.ledger.acknowledged) + 1))
            time.sleep(draw.uniform(0, 0.1))
            if number in restarts:
                self.restart(postgres, abruptly=restarts[number])
            victim = next(victims)
            self.ledger.events["kills"] += victim.process.poll() is None
            victim.kill()
            victim.start()
        self.wait_for_decisions(decisions)

    def restart(self, postgres, *, abruptly):
        postgres.stop(abruptly=abruptly)
        time.sleep(1)
        postgres.start()
        self.ledger.events["postgres_restarts"] += 1
        self.wait_for_decisions(len(self.ledger.acknowledged) + 3)

    def _revive(self):
        """What started while PostgreSQL was away has ended, and a supervisor would restart it."""
        for service in (self.server, *self.workers):
            if service.process.poll() is not None:
                service.start()

    def _review(self, client):
        draw = random.Random(client.project_id)
        while not self._calm.is_set():
            if self._send(client, "/card") != 200:
                time.sleep(0.1)
            elif client.form("/retry") is not None:
                self.ledger.events["retries"] += 1
                self.ledger.failed_jobs.append(client.text)
                self._send(client, "/retry", {})
            elif client.is_out_of_cards():
                self._undo(client)
            while client.form("/decisions") and not self._calm.is_set():
                if client.form("/undo") and draw.random() < _UNDO_SHARE:
                    self._undo(client)
                elif draw.random() < _CORRECTION_SHARE:
                    self._correct(client)
                else:
                    self._decide(client)

    def _undo(self, client):
        self.ledger.events["undos"] += self._send(client, "/undo", client.form("/undo")) == 200

    def _decide(self, client):
        note = f"decision {next(self._notes)}"
        fields = client.answer() | {"note": note}
        self._insist(note, lambda: self._send(client, "/decisions", fields))

    def _correct(self, client):
        note = f"correction {next(self._notes)}"

        def send():
            with suppress(httpx2.TransportError):
                reply = client.correct(ruling | {"note": note})
                if reply.is_server_error:
                    self.ledger.errors.append((reply.status_code, reply.text))
                is_stored = reply.is_success or "Idempotent-Replayed" in reply.headers
                return 200 if is_stored else reply.status_code
            return None

        with suppress(httpx2.TransportError):
            if ruling := client.correction():
                self.ledger.events["corrections"] += self._insist(note, send)

    def _insist(self, note, send):
        """Like a person, it sends the same again until it has a reply."""
        was_lost = False
        while (status := send()) not in (200, 404, 409, 422):
            was_lost = True
            if self._calm.wait(0.1):
                break
        if status == 200:
            self.ledger.acknowledged.append(note)
        else:
            (self.ledger.in_doubt if was_lost else self.ledger.refused).append(note)
        return status == 200

    def _send(self, client, path, fields=None):
        with suppress(httpx2.TransportError):
            status = client.send(path, fields).status_code
            if status not in (200, 409):
                self.ledger.errors.append((status, client.text))
            return status
        return None

from patternsmith.cli.output import say


def worker() -> None:
    """Run a worker alone. Any number can share a database."""
    from patternsmith.config import Config
    from patternsmith.worker.process import work

    say("The worker is waiting for jobs (Ctrl-C stops it)")
    work(Config())

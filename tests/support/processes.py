"""Patternsmith in processes of its own, started as the benchmarks start it."""

from benchmarks.support.processes import (
    PATIENCE_SECONDS,
    PATTERNSMITH,
    Service,
    environment,
    free_port,
    serving,
    wait_for,
)

__all__ = [
    "PATIENCE_SECONDS",
    "PATTERNSMITH",
    "Service",
    "environment",
    "free_port",
    "serving",
    "wait_for",
]

"""Python's cycle collector, set for processes that make many objects and few cycles."""

import gc

# By default it runs after every 700 new objects, which takes a fifth of a command's start.
_OBJECTS_BETWEEN_RUNS = 50_000


def collect_seldom() -> None:
    gc.set_threshold(_OBJECTS_BETWEEN_RUNS)

"""Programs that the tests need and pip cannot install."""

import os

import pytest


def missing(program, remedy):
    """Skip on a developer's machine, but never in CI."""
    stop = pytest.fail if os.environ.get("CI", "").lower() in ("true", "1") else pytest.skip
    stop(f"{program} is not installed. To get it: {remedy}")

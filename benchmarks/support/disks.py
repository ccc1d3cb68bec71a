"""Two ways for writes to find no room. Both need Linux."""

import errno
import os
import subprocess
import tempfile
from contextlib import contextmanager, suppress
from pathlib import Path

import psutil


@contextmanager
def small_disk(megabytes):
    """A folder that is a file system of its own, or None if this user may not mount one."""
    with tempfile.TemporaryDirectory() as folder:
        mount = ["mount", "-t", "tmpfs", "-o", f"size={megabytes}m,mode=1777", "tmpfs", folder]
        if os.geteuid() != 0 or subprocess.run(mount, stderr=subprocess.DEVNULL).returncode:
            yield None
            return
        try:
            yield Path(folder)
        finally:
            subprocess.run(["umount", "--lazy", folder], check=True)


@contextmanager
def filled(disk):
    assert disk.is_mount()
    filler = disk / "filler"
    with filler.open("wb", buffering=0) as file:
        try:
            while True:
                file.write(bytes(2**20))
        except OSError as error:
            if error.errno != errno.ENOSPC:
                raise
    try:
        yield
    finally:
        filler.unlink()


@contextmanager
def unable_to_write(processes):
    """Every write to a file fails, for these processes and their children."""
    _limit_file_size(processes, 0)
    try:
        yield
    finally:
        _limit_file_size(processes, "unlimited")


def _limit_file_size(processes, size):
    for process in processes:
        with suppress(psutil.NoSuchProcess):
            parent = psutil.Process(process.pid)
            # Only a process's own user can set its limits, and PostgreSQL never runs as root.
            user = parent.uids().real
            for each in (parent, *parent.children()):
                limit = ["prlimit", f"--pid={each.pid}", f"--fsize={size}:"]
                subprocess.run(limit, user=user, stderr=subprocess.DEVNULL, check=False)

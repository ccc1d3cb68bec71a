"""The parts of `make bench-calls`."""

"""Which pattern to propose next: the candidates, and what each would probably add."""

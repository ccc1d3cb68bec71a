"""What the benchmarks share: parsed corpora, real databases and real processes."""

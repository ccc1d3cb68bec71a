"""Relevant regions and semantic affinity (Patwardhan and Riloff, EMNLP 2007), and AutoSlog-TS."""

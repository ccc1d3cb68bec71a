"""Run the parser, and mend its trees."""

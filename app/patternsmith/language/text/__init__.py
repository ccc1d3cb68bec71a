"""Prepare raw text for the parser, and look words up."""

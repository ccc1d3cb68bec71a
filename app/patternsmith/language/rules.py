"""The version of the rules that turn a text into a parse."""

# Raise it in each release that parses any text differently. Corpora that were parsed under a lower
# number are then parsed again in the background.
RULES_VERSION = 2

"""The exports of news archives, which hold many articles in one file."""

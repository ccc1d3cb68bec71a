"""The pages and forms that correct the table of events, and that check it."""

"""What `guided` believes at one step: which sentences state events, and which claims are right."""

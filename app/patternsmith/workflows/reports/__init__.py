"""What a project has found so far: its events, documents and progress."""

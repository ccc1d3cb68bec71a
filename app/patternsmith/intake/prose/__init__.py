"""The formats that hold running text."""

"""The JSON API, on the same workflows as the pages."""

"""The pages: server-rendered HTML that htmx enhances."""

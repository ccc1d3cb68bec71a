"""The use cases, each written once for the pages, the commands and the worker."""

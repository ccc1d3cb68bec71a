"""One module for each group of pages."""

from patternsmith.web.pages import base, corpora, imports, projects, review

ROUTERS = [page.router for page in (projects, review, base, corpora, imports)]

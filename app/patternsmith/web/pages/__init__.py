"""One module for each group of pages."""

from patternsmith.web.api import docs
from patternsmith.web.corrections import checks, grouping, rulings
from patternsmith.web.pages import (
    base,
    cards,
    corpora,
    documents,
    events,
    exports,
    history,
    imports,
    merging,
    progress,
    projects,
    reader,
    reparsing,
    review,
    scenario,
    seeds,
    settings,
)

_PAGES = (projects, review, cards, scenario, seeds, base, documents, events, progress, history)
ROUTERS = [
    *(page.router for page in (*_PAGES, exports, merging, settings, corpora, imports, docs)),
    *(page.router for page in (reader, reparsing, rulings, grouping, checks)),
    *docs.DOCUMENTED,
]

"""Whether a corpus is one that Patternsmith can learn from, and if not, why."""

import re

from patternsmith.store.corpora import CorpusRow
from patternsmith.workflows.imports.importing import imports_of
from patternsmith.workflows.wording import counted
from patternsmith.workflows.workspace import Workspace

# Ranking compares relevant documents with the rest, and needs some dozens of each.
FEW_DOCUMENTS = 100
_SAMPLED = 15
_CHARACTERS_READ = 2000
# These make up about four words in ten of English prose, and under one in ten in other languages.
_LEAST_SHARE_OF_FUNCTION_WORDS = 0.12


def corpus_advice(workspace: Workspace, corpus: CorpusRow) -> str:
    """What is wrong with it, or "". One that is still being imported is not called small."""
    count = corpus.document_count
    if count and not _is_english(workspace, corpus):
        return (
            "Most of these documents do not look like English sentences. Patternsmith reads "
            "English only. If they are English, check that the right column was imported as text."
        )
    if count >= FEW_DOCUMENTS or any(
        row.status in ("preview", "running") for row in imports_of(workspace, corpus.id)
    ):
        return ""
    if not count:
        return "The corpus has no documents. Add some to begin."
    return (
        f"The corpus has only {counted(count, 'document')}. Your seeds will find their events, "
        f"but good new patterns take at least {FEW_DOCUMENTS} documents, and better a thousand."
    )


def _is_english(workspace: Workspace, corpus: CorpusRow) -> bool:
    from patternsmith.language.text.word_lists import FUNCTION_WORDS

    def is_english(text: str) -> bool:
        words = re.findall(r"[^\W\d]+", text[:_CHARACTERS_READ].lower())
        known = sum(word in FUNCTION_WORDS for word in words)
        return known > _LEAST_SHARE_OF_FUNCTION_WORDS * len(words)

    count = corpus.document_count
    positions = sorted({count * turn // _SAMPLED for turn in range(_SAMPLED)})
    sample = workspace.documents(corpus.id, positions)
    return 2 * sum(is_english(document.text) for document in sample) >= len(sample)

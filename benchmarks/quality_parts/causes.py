"""Why a base misses a key's entities, and why its false hits are false."""

from collections import Counter
from collections.abc import Iterator

from patternsmith.evaluation.heads import head_of
from patternsmith.evaluation.key import KeyedDocument
from patternsmith.extraction.extractor import Extractor, Reading
from patternsmith.patterns.base import PatternBase
from patternsmith.workflows.review.simulation import HeldOut


def causes_of_errors(base: PatternBase, held_out: HeldOut) -> Counter[str]:
    extractor, causes = Extractor(base), Counter[str]()
    for reading in extractor.read_all(held_out.documents):
        keyed = held_out.key.documents[reading.document.id]
        found = {(f.role, head_of(f.text)) for event in reading.events() for f in event.fillers}
        causes.update(_misses(reading, keyed, found))
        causes.update(_false_hits(keyed, found))
    return causes


def _misses(reading: Reading, keyed: KeyedDocument, found: set[tuple[str, str]]) -> Iterator[str]:
    document = reading.document
    heads = [head_of(document.text_of(document.full_mention(p))) for p in document.parse.phrases]
    in_slots = {heads[p] for f in document.parse.frames for ps in f.slots.values() for p in ps}
    claims, first = reading.findings.claims, reading.findings.index.first_phrase[reading.position]
    claimed = {
        (claims.roles.names[claims.role[claims.row[n]]][1], heads[claims.phrase[n] - first])
        for n in reading.findings.nominations[reading.position]
    }
    for role in keyed.roles:
        for entity in keyed.required_heads(role):
            wanted = {(role, head) for head in entity}
            if wanted & found:
                yield "found"
            elif entity.isdisjoint(heads):
                yield "miss: no phrase has its head"
            elif not reading.relevant:
                yield "miss: document called irrelevant"
            elif entity & {head for _, head in found}:
                yield "miss: given another role"
            elif wanted & claimed:
                yield "miss: confidence too low"
            elif entity.isdisjoint(in_slots):
                yield "miss: in no frame"
            else:
                yield "miss: no pattern reaches it"


def _false_hits(keyed: KeyedDocument, found: set[tuple[str, str]]) -> Iterator[str]:
    keyed_heads = set().union(*map(keyed.allowed_heads, [*keyed.roles, *keyed.optional]))
    for role, head in found:
        if not head or head in keyed.allowed_heads(role):
            continue
        if not keyed.relevant:
            yield "false: irrelevant document"
        else:
            yield "false: wrong role" if head in keyed_heads else "false: not in the key"

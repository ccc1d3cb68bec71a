"""Find clauses that leave out their verb: "bought A for $1m and B for $2m".

The parser's labels cannot express this, so its trees for it are arbitrary. The words are read
afresh here, as a row of phrases, and those after "and" are matched with those before it.
"""

from typing import NamedTuple

from patternsmith.language.entities.name_classes import Name
from patternsmith.language.syntax.chunks import QUANTITIES, Chunk, Chunker
from patternsmith.language.syntax.tokens import Tokens
from patternsmith.patterns.frames import DATE, MONEY, NUMBER, PERCENT, PERSON, PLACE

# The relation of a phrase to a verb that is not repeated for it.
GAPPED = "gapped"
# These so often modify a noun that a repeated one proves little.
_LOOSE_PREPOSITIONS = frozenset(("in", "on", "at", "for", "to", "from", "of"))
_FARTHEST_VERB = 60


class Gap(NamedTuple):
    """One occurrence whose verb is left out."""

    verb: int
    pairs: list[tuple[int, int]]
    """Each head noun of the full clause, with the one that takes its place."""
    first: int
    last: int
    """The tokens, after the verb, that belong to the full clause alone."""


def find_gaps(t: Tokens, names: dict[int, Name], joints: list[int]) -> list[Gap]:
    """The gaps at these conjunctions. Their phrases are taken out of the full clause's tree."""
    # A comma will do between a sum and a name: "A for $1m, B for $2m".
    starts = {name.first for name in names.values() if name.words}
    sums = (name.after for name in names.values() if name.name_class == MONEY)
    joints = joints + [i for i in sums if i + 1 in starts and t.word[i] == ","]
    chunker = Chunker(t, names, set(joints))
    matcher = _Matcher(t, names, chunker)
    gaps: list[Gap] = []
    tried = set()
    for joint in joints:
        if chunker.has_two_chunks(joint + 1):
            verb = _verb_before(t, joint)
            if verb is not None and verb not in tried:
                tried.add(verb)
                gaps += matcher.gaps_after(verb)
    return gaps


def _verb_before(t: Tokens, joint: int) -> int | None:
    first = max(t.sentences[t.sentence[joint]][0], joint - _FARTHEST_VERB)
    for i in range(joint - 1, first - 1, -1):
        if t.tag[i][0] == "V" and t.dep[i] not in ("amod", "pcomp"):
            return i
    return None


class _Matcher:
    """Matches each later row of phrases with those of the full clause, the one with the verb."""

    def __init__(self, t: Tokens, names: dict[int, Name], chunker: Chunker) -> None:
        self.t, self.names, self.chunker = t, names, chunker

    def gaps_after(self, verb: int) -> list[Gap]:
        t = self.t
        rows = self.chunker.rows_after(verb)
        if len(rows) < 2 or _hangs_within(t, verb, rows[-1][-1].after):
            return []
        full, subject = rows[0], self._subject(verb)
        matched: list[tuple[list[Chunk], list[tuple[Chunk, Chunk]]]] = []
        for row in rows[1:]:
            last = (matched[-1][0] if matched else full)[-1]
            if pairs := self._match(verb, subject, full, row):
                matched.append((row, pairs))
            # "A and B for fraud and C for theft", "A chairman and president and B treasurer"
            elif row[0].prep is None and row[0].kind == last.kind and not matched:
                full = full + row[1:]
            elif len(row) > 1 or row[0].kind != last.kind:
                break
        if not matched:
            return []
        self._mend_full_clause(verb, full, matched[0][0][0].first)
        gaps = []
        for row, pairs in matched:
            self._detach(verb, row, [chunk for _, chunk in pairs])
            own = [model.first for model, _ in pairs if model is not subject]
            heads = [(model.head, chunk.head) for model, chunk in pairs]
            gaps.append(Gap(verb, heads, min(own), full[-1].after - 1))
        return gaps

    def _subject(self, verb: int) -> Chunk | None:
        t = self.t
        if t.dep[verb] == "xcomp":
            verb = t.head[verb]
        noun = t.child(verb, "nsubj", "nsubjpass")
        if noun is None:
            return None
        kind = self.names[noun].name_class if noun in self.names else ""
        return Chunk(None, noun, noun + 1, noun, NUMBER if t.tag[noun] == "CD" else kind)

    def _match(
        self, verb: int, subject: Chunk | None, full: list[Chunk], row: list[Chunk]
    ) -> list[tuple[Chunk, Chunk]]:
        """Each phrase of the row with its model in the full clause, if two or more have one."""
        lead, *rest = row
        pairs: list[tuple[Chunk, Chunk]] = []
        start = earliest = 0
        for chunk in rest:
            for k in range(start, len(full)):
                is_free = k > 0 or subject is not None
                if is_free and self._is_parallel(verb, full[k], chunk):
                    earliest = earliest if pairs else k
                    pairs.append((full[k], chunk))
                    start = k + 1
                    break
            else:
                if not pairs and self._word(chunk) != "of":
                    return []
        if not pairs:
            return []
        # "fined A $1m and B $2m" has its model for B just before that for "$2m".
        model = self._model_of_lead(lead, full[:earliest])
        if model is None and subject and self._replaces_subject(subject, lead, full, pairs[0]):
            model = subject
        return [(model, lead), *pairs] if model else []

    def _word(self, chunk: Chunk) -> str:
        return "" if chunk.prep is None else self.t.lower[chunk.prep]

    def _is_parallel(self, verb: int, model: Chunk, chunk: Chunk) -> bool:
        word = self._word(chunk)
        # "named A as chairman and B treasurer"
        if {word, self._word(model)} == {"", "as"}:
            is_role = model.prep is not None or self.t.dep[model.head] == "oprd"
            return is_role and not model.kind and not chunk.kind and self.t.tag[chunk.first] != "DT"
        if word != self._word(model) or (word == "of" and model.prep != verb + 1):
            return False
        if word:
            return model.kind == chunk.kind or not {model.kind, chunk.kind} & {*QUANTITIES}
        return model.kind == chunk.kind and self.t.tag[chunk.first] != "DT"

    def _model_of_lead(self, lead: Chunk, earlier: list[Chunk]) -> Chunk | None:
        if lead.prep is not None:
            return next((c for c in earlier if self._word(c) == self._word(lead)), None)
        bare = [chunk for chunk in earlier if chunk.prep is None]
        for chunk in (*bare[::-1], *earlier[::-1]):
            if chunk.kind == lead.kind:
                return chunk
        # The class of a name is often a guess, and a name may stand beside a common noun.
        kinds = {chunk.kind for chunk in (*bare[-1:], lead)}
        return bare[-1] if bare and kinds.isdisjoint((*QUANTITIES, PLACE)) else None

    def _replaces_subject(
        self, subject: Chunk, lead: Chunk, full: list[Chunk], second: tuple[Chunk, Chunk]
    ) -> bool:
        """As "B" does in "A resigned as chairman and B as president"."""
        if lead.prep is not None or lead.kind in QUANTITIES:
            return False
        is_counted = subject.kind == NUMBER or self.t.child(subject.head, "nummod") is not None
        if lead.kind == NUMBER and not is_counted:
            return False
        kinds = {subject.kind, lead.kind} - {NUMBER}
        if len(kinds) > 1 and (PLACE in kinds or ("" in kinds and lead.kind != PERSON)):
            return False
        # Otherwise the phrase may just go on with a list: "lived in a house and a flat in town".
        t, last = self.t, full[-1]
        has_own_article = t.tag[lead.first] == "DT" and t.tag[last.first] != "DT"
        is_like_subject = has_own_article and t.child(subject.head, "det") is not None
        goes_on = lead.kind == last.kind and not (is_like_subject and self._word(last) == "for")
        return not goes_on or self._word(second[1]) not in _LOOSE_PREPOSITIONS

    def _mend_full_clause(self, verb: int, full: list[Chunk], end: int) -> None:
        """Give the verb those of its phrases that the parser hung on each other or too far on."""
        t = self.t
        for k, chunk in enumerate(full):
            top = chunk.head if chunk.prep is None else chunk.prep
            is_astray = t.head[top] >= end or t.head[chunk.head] >= end
            if chunk.prep is not None:
                is_listed = t.dep[top] not in ("prep", "agent", "dative")
                if is_astray or is_listed or (t.head[top] != verb and t.lower[top] == "as"):
                    self._hang(chunk, verb, "prep")
            elif is_astray or t.head[top] != verb:
                dep = "npadvmod" if chunk.kind in (DATE, PERCENT) else "dobj"
                self._hang(chunk, verb, "oprd" if k and not chunk.kind else dep)

    def _detach(self, verb: int, row: list[Chunk], matched: list[Chunk]) -> None:
        t = self.t
        for k, chunk in enumerate(row):
            is_within = chunk.prep is not None and row[0].first <= t.head[chunk.prep] < chunk.prep
            is_deed = t.tag[chunk.head] == "VBG"
            if k and (self._word(chunk) == "of" or is_deed or (is_within and chunk in matched)):
                self._hang(chunk, row[k - 1].head, "prep")
            elif chunk in matched:
                self._hang(chunk, verb, GAPPED)
            # "on Monday", at the end, is said of every occurrence.
            elif chunk.kind == DATE:
                self._hang(chunk, verb, "npadvmod" if chunk.prep is None else "prep")
            else:
                self._hang(chunk, row[k - 1].head, "npadvmod" if chunk.prep is None else "prep")

    def _hang(self, chunk: Chunk, head: int, dep: str) -> None:
        """Make a chunk one phrase under a head that comes before it."""
        t = self.t
        if chunk.prep is not None:
            t.attach(chunk.prep, head, dep)
            head, dep = chunk.prep, "pcomp" if t.tag[chunk.head] == "VBG" else "pobj"
        t.attach(chunk.head, head, dep)
        for i in t.tops(chunk.first, chunk.after):
            if i != chunk.head:
                t.attach(i, chunk.head, "compound" if t.tag[i][0] == "N" else t.dep[i])


def _hangs_within(t: Tokens, verb: int, after: int) -> bool:
    """Whether the parser put the verb below one of the phrases that follow it."""
    word = verb
    while t.head[word] != word:
        word = t.head[word]
        if verb < word < after:
            return True
    return False

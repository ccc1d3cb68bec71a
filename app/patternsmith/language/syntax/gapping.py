"""Find clauses that leave out their verb: "bought A for $1m and B for $2m".

The parser's labels cannot express this, so its trees for it are arbitrary. The words are read
afresh here, as a row of phrases, and those after "and" are matched with those before it.
"""

from typing import NamedTuple

from patternsmith.language.entities.name_classes import Name
from patternsmith.language.syntax.tokens import Tokens
from patternsmith.patterns.frames import DATE, MONEY, NUMBER, PERCENT, PERSON, PLACE

# The relation of a phrase to a verb that is not repeated for it.
GAPPED = "gapped"
_NOUN_TAGS = frozenset(("NN", "NNS", "NNP", "NNPS", "CD", "PRP"))
_PHRASE_TAGS = _NOUN_TAGS | {"DT", "JJ", "JJR", "JJS", "PRP$", "POS", "HYPH", "$"}
_QUANTITIES = (MONEY, PERCENT, DATE)
# These so often modify a noun that a repeated one proves little.
_LOOSE_PREPOSITIONS = frozenset(("in", "on", "at", "for", "to", "from", "of"))
_FARTHEST_VERB = 60


class Gap(NamedTuple):
    """One occurrence whose verb is left out."""

    pairs: list[tuple[int, int]]
    """Each head noun of the full clause, with the one that takes its place."""
    first: int
    last: int
    """The tokens, after the verb, that belong to the full clause alone."""


class _Chunk(NamedTuple):
    """A simple noun phrase, with the preposition before it."""

    prep: int | None
    first: int
    after: int
    head: int
    kind: str
    """The class of a name, date or amount, or "" for a common noun."""


def find_gaps(t: Tokens, names: dict[int, Name], joints: list[int]) -> list[Gap]:
    """The gaps at these conjunctions. Their phrases are taken out of the full clause's tree."""
    # A comma will do between a sum and a name: "A for $1m, B for $2m".
    starts = {name.first for name in names.values() if name.words}
    sums = (name.after for name in names.values() if name.name_class == MONEY)
    joints = joints + [i for i in sums if i + 1 in starts and t.word[i] == ","]
    reader = _Reader(t, names, set(joints))
    gaps: list[Gap] = []
    tried = set()
    for joint in joints:
        if reader.may_open_gap(joint + 1):
            verb = _verb_before(t, joint)
            if verb is not None and verb not in tried:
                tried.add(verb)
                gaps += reader.gaps_after(verb)
    return gaps


def _verb_before(t: Tokens, joint: int) -> int | None:
    first = max(t.sentences[t.sentence[joint]][0], joint - _FARTHEST_VERB)
    for i in range(joint - 1, first - 1, -1):
        if t.tag[i][0] == "V" and t.dep[i] != "amod":
            return i
    return None


class _Reader:
    def __init__(self, t: Tokens, names: dict[int, Name], joints: set[int]) -> None:
        self.t, self.names, self.joints = t, names, joints

    def may_open_gap(self, i: int) -> bool:
        """Whether two phrases follow, as they must."""
        t = self.t
        limit = t.sentences[t.sentence[i - 1]][1]
        chunk = self._chunk(i, limit)
        return chunk is not None and self._chunk(self._skip_asides(chunk, limit), limit) is not None

    def _chunk(self, i: int, limit: int) -> _Chunk | None:
        t = self.t
        prep = None
        if i < limit and t.tag[i] in ("IN", "TO") and t.dep[i] not in ("mark", "aux"):
            prep, i = (None if t.dep[i] == "quantmod" else i), i + 1
        while i < limit and t.dep[i] in ("quantmod", "advmod") and t.tag[i] != "WRB":
            i += 1
        first, head, kind = i, None, ""
        while i < limit and (t.tag[i] in _PHRASE_TAGS or t.dep[i] == "amod"):
            root = t.head[i] if t.dep[i] == "part" else i
            name = self.names.get(root)
            is_date = t.label[i] == "DATE"
            new_kind = name.name_class if name else DATE if is_date else ""
            if i > first and t.tag[i - 1] in _NOUN_TAGS and self._starts_another(i, kind, new_kind):
                break
            if t.tag[i] in _NOUN_TAGS:
                head, kind = root, new_kind or NUMBER * (t.tag[i] == "CD")
            i = name.after if name else i + 1
        return None if head is None else _Chunk(prep, first, i, head, kind)

    def _starts_another(self, i: int, kind_before: str, kind: str) -> bool:
        """Whether a word after a noun opens a new phrase: "Ruiz | chairman", "profits | 3%"."""
        t = self.t
        if t.tag[i] in ("POS", "HYPH"):
            return False
        is_quantity = kind in _QUANTITIES and kind != kind_before and kind_before != NUMBER
        return is_quantity or t.tag[i] in ("DT", "PRP$") or kind_before == PERSON

    def _skip_asides(self, chunk: _Chunk, limit: int) -> int:
        """The token after a phrase and its apposition: "Ruiz, 45,"."""
        t, i = self.t, chunk.after
        if i < limit and t.word[i] == "," and (aside := self._chunk(i + 1, limit)):
            is_description = t.dep[aside.head] == "appos" and not (aside.kind and chunk.kind)
            is_aside = t.tag[aside.first : aside.after] == ["CD"] or is_description
            if is_aside and aside.after < limit and t.word[aside.after] == ",":
                return aside.after + 1
        return i

    def _rows(self, verb: int) -> list[list[_Chunk]]:
        """The phrases after a verb, in rows that commas and "and" divide."""
        t = self.t
        limit = t.sentences[t.sentence[verb]][1]
        rows: list[list[_Chunk]] = [[]]
        closed = 0
        i = verb + 1 + (t.dep[verb + 1] == "prt")
        while i < limit:
            if t.lower[i] in (",", ";", "and"):
                rows += [[]] if rows[-1] else []
                closed = len(rows) if t.lower[i] != "," or i in self.joints else closed
                i += 1
            elif chunk := self._chunk(i, limit):
                rows[-1].append(chunk)
                i = self._skip_asides(chunk, limit)
            else:
                break
        # A row that a verb follows may be that verb's subject.
        if i < limit and closed == len(rows) and t.tag[i] in ("VBD", "VBZ", "VBP", "MD"):
            closed -= 1
        return [row for row in rows[:closed] if row]

    def gaps_after(self, verb: int) -> list[Gap]:
        t = self.t
        rows = self._rows(verb)
        if len(rows) < 2 or _hangs_within(t, verb, rows[-1][-1].after):
            return []
        full, subject = rows[0], self._subject(verb)
        matched: list[tuple[list[_Chunk], list[tuple[_Chunk, _Chunk]]]] = []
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
            gaps.append(Gap(heads, min(own), full[-1].after - 1))
        return gaps

    def _subject(self, verb: int) -> _Chunk | None:
        t = self.t
        if t.dep[verb] == "xcomp":
            verb = t.head[verb]
        noun = t.child(verb, "nsubj", "nsubjpass")
        if noun is None:
            return None
        kind = self.names[noun].name_class if noun in self.names else ""
        return _Chunk(None, noun, noun + 1, noun, NUMBER if t.tag[noun] == "CD" else kind)

    def _match(
        self, verb: int, subject: _Chunk | None, full: list[_Chunk], row: list[_Chunk]
    ) -> list[tuple[_Chunk, _Chunk]]:
        """Each phrase of the row with its model in the full clause, if two or more have one."""
        lead, *rest = row
        pairs: list[tuple[_Chunk, _Chunk]] = []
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
        model = self._model_of_lead(verb, lead, full[:earliest])
        if model is None and subject and self._replaces_subject(subject, lead, full, pairs[0]):
            model = subject
        return [(model, lead), *pairs] if model else []

    def _word(self, chunk: _Chunk) -> str:
        return "" if chunk.prep is None else self.t.lower[chunk.prep]

    def _is_parallel(self, verb: int, model: _Chunk, chunk: _Chunk) -> bool:
        word = self._word(chunk)
        if word != self._word(model) or (word == "of" and model.prep != verb + 1):
            return False
        if word:
            return model.kind == chunk.kind or not {model.kind, chunk.kind} & {*_QUANTITIES}
        return model.kind == chunk.kind and self.t.tag[chunk.first] != "DT"

    def _model_of_lead(self, verb: int, lead: _Chunk, earlier: list[_Chunk]) -> _Chunk | None:
        if lead.prep is not None:
            return next((c for c in earlier if self._is_parallel(verb, c, lead)), None)
        bare = [chunk for chunk in earlier if chunk.prep is None]
        for chunk in (*bare[::-1], *earlier[::-1]):
            if chunk.kind == lead.kind:
                return chunk
        # The class of a name is often a guess, and a name may stand beside a common noun.
        kinds = {chunk.kind for chunk in (*bare[-1:], lead)}
        return bare[-1] if bare and kinds.isdisjoint((*_QUANTITIES, PLACE)) else None

    def _replaces_subject(
        self, subject: _Chunk, lead: _Chunk, full: list[_Chunk], second: tuple[_Chunk, _Chunk]
    ) -> bool:
        """As "B" does in "A resigned as chairman and B as president"."""
        if lead.prep is not None or lead.kind in _QUANTITIES:
            return False
        is_counted = subject.kind == NUMBER or self.t.child(subject.head, "nummod") is not None
        if lead.kind == NUMBER and not is_counted:
            return False
        kinds = {subject.kind, lead.kind} - {NUMBER}
        if len(kinds) > 1 and (PLACE in kinds or ("" in kinds and lead.kind != PERSON)):
            return False
        # Otherwise the phrase may just go on with a list: "lived in a house and a flat in town".
        goes_on = lead.kind == full[-1].kind
        return not goes_on or self._word(second[1]) not in _LOOSE_PREPOSITIONS

    def _mend_full_clause(self, verb: int, full: list[_Chunk], end: int) -> None:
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

    def _detach(self, verb: int, row: list[_Chunk], matched: list[_Chunk]) -> None:
        t = self.t
        for k, chunk in enumerate(row):
            is_within = chunk.prep is not None and row[0].first <= t.head[chunk.prep] < chunk.prep
            if k and (self._word(chunk) == "of" or (is_within and chunk in matched)):
                self._hang(chunk, row[k - 1].head, "prep")
            elif chunk in matched:
                self._hang(chunk, verb, GAPPED)
            # "on Monday", at the end, is said of every occurrence.
            elif chunk.kind == DATE:
                self._hang(chunk, verb, "npadvmod" if chunk.prep is None else "prep")
            else:
                self._hang(chunk, row[k - 1].head, "npadvmod" if chunk.prep is None else "prep")

    def _hang(self, chunk: _Chunk, head: int, dep: str) -> None:
        """Make a chunk one phrase under a head that comes before it."""
        t = self.t
        if chunk.prep is not None:
            t.attach(chunk.prep, head, dep)
            head, dep = chunk.prep, "pobj"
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

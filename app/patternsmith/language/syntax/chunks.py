"""Read the words after a verb as rows of simple phrases, with little trust in the parser's tree."""

from typing import NamedTuple

from patternsmith.language.entities.name_classes import Name
from patternsmith.language.syntax.tokens import Tokens
from patternsmith.patterns.frames import DATE, MONEY, NUMBER, PERCENT, PERSON

_NOUN_TAGS = frozenset(("NN", "NNS", "NNP", "NNPS", "CD", "PRP"))
_PHRASE_TAGS = _NOUN_TAGS | {"DT", "JJ", "JJR", "JJS", "PRP$", "POS", "HYPH", "$"}
QUANTITIES = (MONEY, PERCENT, DATE)


class Chunk(NamedTuple):
    """A simple noun phrase, with the preposition before it."""

    prep: int | None
    first: int
    after: int
    head: int
    kind: str
    """The class of a name, date or amount, or "" for a common noun."""


class Chunker:
    """`joints` are the tokens at which a new occurrence may start: "and", "but", ";"."""

    def __init__(self, t: Tokens, names: dict[int, Name], joints: set[int]) -> None:
        self.t, self.names, self.joints = t, names, joints

    def has_two_chunks(self, i: int) -> bool:
        """Whether two phrases stand side by side from this token on."""
        t = self.t
        limit = t.sentences[t.sentence[i - 1]][1]
        chunk = self._chunk(i, limit)
        return chunk is not None and self._chunk(self._skip_asides(chunk, limit), limit) is not None

    def _chunk(self, i: int, limit: int) -> Chunk | None:
        t = self.t
        prep = None
        if i < limit and t.tag[i] in ("IN", "TO") and t.dep[i] not in ("mark", "aux"):
            prep, i = (None if t.dep[i] == "quantmod" else i), i + 1
        # "for stealing a car"
        if i < limit and t.tag[i] == "VBG" and t.dep[i] == "pcomp" and t.lower[i - 1] == "for":
            return Chunk(prep, i, t.end_of_phrase(i + 1), i, "")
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
        return None if head is None else Chunk(prep, first, i, head, kind)

    def _starts_another(self, i: int, kind_before: str, kind: str) -> bool:
        """Whether a word after a noun opens a new phrase: "Ruiz | chairman", "profits | 3%"."""
        t = self.t
        if t.tag[i] in ("POS", "HYPH"):
            return False
        is_quantity = kind in QUANTITIES and kind != kind_before and kind_before != NUMBER
        return is_quantity or t.tag[i] in ("DT", "PRP$") or kind_before == PERSON

    def _skip_asides(self, chunk: Chunk, limit: int) -> int:
        """The token after a phrase and its apposition: "Ruiz, 45,"."""
        t, i = self.t, chunk.after
        if i < limit and t.word[i] == "," and (aside := self._chunk(i + 1, limit)):
            is_description = t.dep[aside.head] == "appos" and not (aside.kind and chunk.kind)
            is_aside = t.tag[aside.first : aside.after] == ["CD"] or is_description
            if is_aside and aside.after < limit and t.word[aside.after] == ",":
                return aside.after + 1
        return i

    def rows_after(self, verb: int) -> list[list[Chunk]]:
        """The phrases after a verb, in rows that commas and "and" divide."""
        t = self.t
        limit = t.sentences[t.sentence[verb]][1]
        rows: list[list[Chunk]] = [[]]
        closed = 0
        i = verb + 1 + (t.dep[verb + 1] == "prt")
        while i < limit:
            if t.lower[i : i + 2] == ["as", "well"] and i + 2 in self.joints:
                i += 2
            if t.lower[i] == "," or i in self.joints:
                rows += [[]] if rows[-1] else []
                closed = len(rows) if i in self.joints else closed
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

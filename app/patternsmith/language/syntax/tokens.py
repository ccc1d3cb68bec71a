"""A document's analysis as parallel lists, which rules read far faster than spaCy's objects."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, cast

if TYPE_CHECKING:
    from numpy import bool_, uint64
    from numpy.typing import NDArray
    from spacy.tokens import Doc

FINITE_TAGS = frozenset(("VBD", "VBZ", "VBP", "MD"))
MODIFIER_DEPS = frozenset(("compound", "amod", "nmod", "nummod", "punct", "quantmod", "det"))
_PHRASE_TAGS = frozenset(("DT", "JJ", "NN", "NNS", "NNP", "NNPS", "CD", "PRP$", "POS", "HYPH"))
_COLUMNS: list[int | str] = [
    *("ORTH", "TAG", "DEP", "ENT_TYPE", "ENT_IOB"),
    *("HEAD", "IDX", "SENT_START", "IS_SPACE"),
]
_HEAD, _OFFSET, _SENTENCE_START, _IS_SPACE = range(5, 9)
_LABELS: dict[int, str] = {}


class Tokens:
    """Token `i` is `word[i]`, and stands at `text[start[i]:end[i]]`.

    `word` is the spelling that the parser saw, which may have other capitals than the text.
    """

    def __init__(self, text: str) -> None:
        self.text = text
        self.word: list[str] = []
        self.lower: list[str] = []
        self.tag: list[str] = []
        self.dep: list[str] = []
        self.head: list[int] = []
        self.label: list[str] = []
        """The type of named entity that the parser gave the token, or ""."""
        self.continues: list[bool] = []
        """Whether the token is in the same named entity as the one before it."""
        self.start: list[int] = []
        self.end: list[int] = []
        self.sentence: list[int] = []
        self.sentences: list[tuple[int, int]] = []
        """Each sentence's first token, and the one after its last."""
        self.recased: set[int] = set()
        """The sentences whose capitals were guessed."""
        self.children: list[list[int]] = []

    def add(
        self,
        doc: "Doc",
        origin: Sequence[int],
        recased: bool = False,
        asides: Sequence[tuple[int, int]] = (),
    ) -> None:
        """Append a parsed passage, whose characters stand in the text at `origin`.

        Tokens of white space are left out, and so are those within the `asides` of the passage.
        """
        array = cast("NDArray[uint64]", doc.to_array(_COLUMNS))
        unwanted = array[:, _IS_SPACE] == 1
        for first, after in (
            array[:, _OFFSET].astype("int64").searchsorted(asides) if asides else ()
        ):
            unwanted[first:after] = True
        if unwanted.any():
            array = _without(array, unwanted)
        if not len(array):
            return
        orths, tags, deps, labels, iobs = array.T[:_HEAD].tolist()
        heads, offsets, sentence_starts, _ = array.T[_HEAD:].astype("int64").tolist()
        strings = doc.vocab.strings
        for key in {*tags, *deps, *labels}.difference(_LABELS):
            _LABELS[key] = strings[key]
        base = len(self.word)
        words = [strings[orth] for orth in orths]
        self.word += words
        self.lower += map(str.lower, words)
        # A tag is never empty, so that rules can look at its first letter.
        self.tag += [_LABELS[key] or "XX" for key in tags]
        self.dep += [_LABELS[key] for key in deps]
        self.label += [_LABELS[key] for key in labels]
        self.continues += [iob == 1 for iob in iobs]
        self.head += [i + step for i, step in enumerate(heads, base)]
        self.start += [origin[offset] for offset in offsets]
        self.end += [origin[at + len(w) - 1] + 1 for at, w in zip(offsets, words, strict=True)]
        firsts = [i for i, flag in enumerate(sentence_starts, base) if flag == 1 or i == base]
        for first, after in zip(firsts, [*firsts[1:], len(self.word)], strict=True):
            if recased:
                self.recased.add(len(self.sentences))
            self.sentence += [len(self.sentences)] * (after - first)
            self.sentences.append((first, after))

    def link(self) -> None:
        """Work out `children` from `head`."""
        children: list[list[int]] = [[] for _ in self.head]
        for i, head in enumerate(self.head):
            if head != i:
                children[head].append(i)
        self.children = children

    def child(self, i: int, *deps: str) -> int | None:
        """The first child in one of these relations."""
        dep = self.dep
        for child in self.children[i]:
            if dep[child] in deps:
                return child
        return None

    def attach(self, i: int, head: int, dep: str) -> None:
        """Move a token, with all below it, under another head, or make it a root.

        A move under a word below it would make a loop, and is not made.
        """
        if head != i and self.children[i] and self.is_below(head, i):
            return
        if self.head[i] != i:
            self.children[self.head[i]].remove(i)
        self.head[i], self.dep[i] = head, dep
        if head != i:
            self.children[head].append(i)
            self.children[head].sort()

    def tops(self, first: int, after: int) -> list[int]:
        """The tokens of a stretch that hang on nothing else in it."""
        head = self.head
        return [i for i in range(first, after) if head[i] == i or not first <= head[i] < after]

    def gather(self, first: int, after: int, head: int, dep: str) -> int:
        """Make a stretch one noun phrase under `head`, which must not hang on any of it."""
        *others, main = self.tops(first, after)
        self.attach(main, head, dep)
        for i in others:
            self.attach(i, main, self.dep[i] if self.dep[i] in MODIFIER_DEPS else "compound")
        return main

    def end_of_phrase(self, i: int) -> int:
        """The token after the simple noun phrase that starts at `i`, in the sentence of `i - 1`."""
        limit = len(self.tag)
        sentence = self.sentence[min(i, limit) - 1]
        while i < limit and self.tag[i] in _PHRASE_TAGS and self.sentence[i] == sentence:
            i += 1
        return i

    def is_headline(self, sentence: int) -> bool:
        """Whether this is the first sentence, and has neither an article first nor a full stop."""
        first, after = self.sentences[sentence]
        return sentence == 0 and self.word[after - 1][-1].isalnum() and self.lower[first] != "the"

    def is_below(self, i: int, ancestor: int) -> bool:
        while i != ancestor and self.head[i] != i:
            i = self.head[i]
        return i == ancestor

    def depth(self, i: int) -> int:
        steps = 0
        while self.head[i] != i:
            i, steps = self.head[i], steps + 1
        return steps

    def follows_bracket(self, i: int) -> bool:
        """Whether a bracket that the parser never saw opens just before the token."""
        gap = self.text[self.end[i - 1] : self.start[i]]
        return len(gap) > 1 and ("[" in gap or "(" in gap or "<" in gap)

    def touches_previous(self, i: int) -> bool:
        return i > 0 and self.end[i - 1] >= self.start[i]


def _without(array: "NDArray[uint64]", unwanted: "NDArray[bool_]") -> "NDArray[uint64]":
    """Drop tokens, hanging what depended on them on their own heads."""
    wanted = (~unwanted).nonzero()[0]
    steps = array[:, _HEAD].astype("int64")
    heads = wanted + steps[wanted]
    for k in unwanted[heads].nonzero()[0]:
        while unwanted[heads[k]] and steps[heads[k]]:
            heads[k] += steps[heads[k]]
        if unwanted[heads[k]]:
            heads[k] = wanted[k]
    place = (~unwanted).cumsum()
    sentence = (array[:, _SENTENCE_START] == 1).cumsum()[wanted]
    kept = array[wanted]
    kept[:, _HEAD] = place[heads] - place[wanted]
    kept[1:, _SENTENCE_START] = sentence[1:] != sentence[:-1]
    return kept

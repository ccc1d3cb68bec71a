"""From the token in a slot to the phrases that fill it, and the prepositional slots of a word."""

from collections.abc import Iterator

from patternsmith.language.entities.phrases import RELATIVE_TAGS
from patternsmith.language.syntax.tokens import Tokens
from patternsmith.language.text.word_lists import word_set
from patternsmith.patterns.frames import DATE, MONEY, NUMBER, PERCENT, PLACE, Phrase

Slots = dict[str, list[int]]

# "a group of guerrillas" is about the guerrillas.
_PARTITIVES = word_set(
    """group number series couple pair dozen score hundred thousand million ten lot handful
    total part portion rest remainder half third quarter majority minority bulk most many much
    some several few all any each both either none one column contingent mob swarm wave string
    cluster band gang team crowd bunch batch herd flock set variety range kind type sort amount
    quantity kg kilo kilogram pound ton tonne"""
)
_EXEMPLIFIERS = frozenset(("including", "like"))
# Prepositions that the parser hangs on an object as often as on its verb.
_EITHER_WAY = word_set(
    "from for to in at on with near during as by against into after outside through worth"
)
# A gerund after these fills the slot as a noun would: "fined for dumping waste".
_BEFORE_A_DEED = frozenset(("for", "of", "with", "over"))
_EITHER_WAY_FROM_AFAR = frozenset(("from", "for", "to", "as", "with", "by", "worth"))


class Fillers:
    """Fills slots. `place` gives the place in `phrases` of the phrase that a token heads."""

    def __init__(
        self,
        t: Tokens,
        phrases: list[Phrase],
        place: dict[int, int],
        described: dict[int, list[int]],
    ) -> None:
        self.t, self.phrases, self.place, self.described = t, phrases, place, described
        self._stretches: dict[tuple[int, int], int] = {}
        self._amount_for = {
            owner: found
            for i, found in reversed(place.items())
            if phrases[found].name_class == MONEY and t.lower[t.head[i]] == "for"
            for owner in self._possible_owners(t.head[i])
        }

    def _possible_owners(self, prep: int) -> Iterator[int]:
        """The words of its clause that a late "for $4 million" may belong to."""
        t = self.t
        word = t.head[prep]
        while True:
            yield word
            is_verb = t.tag[word][0] == "V"
            is_modifier = t.dep[word] == "acl" or (t.dep[word] == "relcl" and t.tag[word] == "VB")
            if t.head[word] == word or (is_verb and not is_modifier):
                break
            word = t.head[word]
        # "threatened to sue the owner of the mine, for $4 million"
        while (inner := t.child(word, "xcomp", "ccomp")) is not None and word < inner < prep:
            yield inner
            word = inner

    def add_distant_amount(self, slots: Slots, word: int) -> None:
        """Give a verb or noun the "for $4 million" that the parser hung below or above it."""
        if (found := self._amount_for.get(word)) is not None and found not in slots.get("for", ()):
            slots.setdefault("for", []).append(found)

    def fill(self, slots: Slots, slot: str, token: int) -> None:
        """Put a token's phrase in a slot, with those that are conjoined with it."""
        for found in self.phrases_of(token):
            filled = slots.setdefault(slot, [])
            if found not in filled:
                filled.append(found)

    def fill_stretch(
        self, slots: Slots, slot: str, head: int, first: int | None, last: int
    ) -> None:
        """Fill a slot with a stretch of tokens that is longer or shorter than its head's phrase.

        Without `first` it starts where that phrase does. It joins `phrases` at the end.
        """
        t = self.t
        own = self.phrases[self.place[head]] if head in self.place else None
        start = own.start if own and first is None else t.start[head if first is None else first]
        span = (start, t.end[last])
        if span not in self._stretches:
            word = own.head if own else t.lower[head]
            term = " ".join([*t.text[start : t.start[head]].lower().split(), word])
            place = self._stretches[span] = len(self.phrases)
            self.phrases.append(
                Phrase(*span, t.sentence[head], word, term, self.name_class(head), place)
            )
        if self._stretches[span] not in slots.setdefault(slot, []):
            slots[slot].append(self._stretches[span])

    def fill_deed(self, slots: Slots, slot: str, gerund: int) -> None:
        """Fill a slot with a gerund and its object: "dumping waste"."""
        t = self.t
        waiting = [gerund]
        for verb in waiting:
            if t.child(verb, "neg") is None and t.lower[verb] != "being":
                self.fill_stretch(slots, slot, verb, verb, self._end_of_deed(verb))
            waiting += [i for i in t.children[verb] if t.dep[i] == "conj" and t.tag[i] == "VBG"]

    def _end_of_deed(self, verb: int) -> int:
        """A verb with no object needs what follows it: "trying to flee", "belonging to a gang"."""
        t = self.t
        ends = [i for i in t.children[verb] if t.dep[i] in ("dobj", "prt") and i > verb]
        ends = [i for i in ends if not self._is_past_a_phrase(verb, i)]
        if not ends and (inner := t.child(verb, "xcomp")) is not None and inner > verb:
            return self._end_of_deed(inner)
        if not ends and (prep := t.child(verb, "prep")) == verb + 1:
            ends = [i for i in t.children[prep] if t.dep[i] == "pobj" and i > prep]
        last = max(ends, default=verb)
        while last + 1 < len(t.dep) and t.dep[last + 1] == "part" and t.head[last + 1] in ends:
            last += 1
        return last

    def _is_past_a_phrase(self, verb: int, obj: int) -> bool:
        """In "spying for Peru, a lawyer said" the lawyer is no object."""
        return self.t.dep[verb + 1] == "prep" and "," in self.t.word[verb:obj]

    def name_class(self, token: int) -> str:
        return self.phrases[self.place[token]].name_class if token in self.place else ""

    def antecedent(self, token: int) -> int:
        """The noun that a relative pronoun stands for; any other token stands for itself."""
        t = self.t
        if t.tag[token] in RELATIVE_TAGS or t.lower[token] == "that":
            clause = token
            while t.head[clause] != clause:
                if t.dep[clause] == "relcl":
                    return t.head[clause]
                clause = t.head[clause]
        return token

    def phrases_of(self, token: int) -> list[int]:
        """The places of the phrases that a token stands for, with those conjoined with it."""
        t = self.t
        if not t.children[token] and token in self.place and t.lower[token] != "that":
            return [self.place[token]]
        noun = self.antecedent(token)
        # A relative clause on the last of several nouns says nothing of the others.
        waiting = [(noun, noun == token)]
        found: list[int] = []
        for i, with_conjuncts in waiting:
            inner = self._inner_nouns(i)
            if inner:
                waiting += [(j, True) for j in inner if j > i]
                found += [self.place[j] for j in inner if j < i and j in self.place]
            elif i in self.place and not self._is_excluded(i):
                found.append(self.place[i])
            if with_conjuncts:
                waiting += [(j, True) for j in self._companions(i) if j > i]
        return found

    def _is_excluded(self, noun: int) -> bool:
        """As Ruiz is in "arrested not Ruiz but Vega"."""
        t = self.t
        first = t.children[noun][0] if t.children[noun] else noun
        is_contrast = t.lower[first] == "not" and t.child(noun, "conj") is not None
        return is_contrast and t.lower[first + 1] not in ("only", "just", "merely")

    def _inner_nouns(self, i: int) -> list[int]:
        """What stands in for a noun: the name beside it, or the whole that it is a part of."""
        t = self.t
        if i in self.described:
            return self.described[i]
        if i not in self.place:
            return []
        phrase = self.phrases[self.place[i]]
        # "$25 million cash" and "$2 million worth" are sums.
        if phrase.head in ("cash", "worth"):
            return [child for child in t.children[i] if self.name_class(child) == MONEY]
        if phrase.name_class in (NUMBER, PERCENT) or (
            phrase.head in _PARTITIVES and not phrase.name_class and t.tag[i] != "NNP"
        ):
            for child in t.children[i]:
                whole = t.child(child, "pobj") if t.lower[child] == "of" else None
                if whole is not None and self.name_class(whole) not in (PLACE, DATE):
                    return [self.antecedent(whole)]
        return []

    def _companions(self, i: int) -> list[int]:
        t = self.t
        companions = []
        for child in t.children[i]:
            dep = t.dep[child]
            # "a bus and two cars", but not "the mayor but not the judge"
            if dep == "conj":
                if child in self.place and t.lower[child - 2 : child].count("not") == 0:
                    companions.append(child)
            # "Ruiz, Okafor and Vega", where the parser took the first comma for an apposition
            elif dep == "appos":
                if self._is_listed(i, child):
                    companions.append(child)
            # "five people, including the mayor", "towns such as Cali"
            elif dep == "prep" and (
                t.lower[child] in _EXEMPLIFIERS or t.lower[child - 1] == "such"
            ):
                companions += [j for j in t.children[child] if t.dep[j] == "pobj"]
        return companions

    def _is_listed(self, i: int, other: int) -> bool:
        if i in self.described or other in self.described:
            return False
        return self.name_class(i) == self.name_class(other) and (
            self.t.child(other, "conj") is not None
        )

    def add_preposition(self, slots: Slots, prep: int, slot: str = "") -> None:
        """Fill the slot that a preposition names, and those of its nested prepositions."""
        t = self.t
        word = slot or t.lower[prep]
        if (
            not word.isalpha()
            or t.tag[prep][0] == "V"
            or t.lower[prep - 1] in ("instead", "rather")
        ):
            return
        for child in t.children[prep]:
            dep = t.dep[child]
            if dep == "pobj":
                self.fill(slots, word, child)
                self.borrow_prepositions(slots, child, _EITHER_WAY_FROM_AFAR)
            elif dep == "pcomp" and t.tag[child] == "VBG" and word in _BEFORE_A_DEED:
                self.fill_deed(slots, word, child)
            # "out of the country", "in Cali and in Lima"
            elif dep in ("prep", "conj") and t.tag[child] in ("IN", "TO") and child > prep:
                self.add_preposition(slots, child)
        # "because of cholera", "due to cholera"
        if word in ("because", "due") and word in slots:
            for filler in slots.pop(word):
                filled = slots.setdefault("of" if word == "because" else "to", [])
                filled += [filler] * (filler not in filled)

    def borrow_prepositions(
        self, slots: Slots, noun: int, words: frozenset[str] = _EITHER_WAY, depth: int = 3
    ) -> None:
        """Take "from X" in "took the keys from X", wherever below the object it was hung."""
        t = self.t
        for child in t.children[noun]:
            dep = t.dep[child]
            if dep == "prep" and (inner := t.child(child, "pobj")) is not None:
                word = t.lower[child]
                if word in words and word not in slots and t.lower[child - 1] != "such":
                    self.fill(slots, word, inner)
                if depth and self.name_class(inner) != DATE:
                    self.borrow_prepositions(slots, inner, _EITHER_WAY_FROM_AFAR, depth - 1)
            elif dep == "prep" and t.lower[child] == "for" and "for" not in slots:
                self.add_preposition(slots, child)
            elif dep in ("appos", "conj") and depth:
                self.borrow_prepositions(slots, child, _EITHER_WAY_FROM_AFAR, depth - 1)

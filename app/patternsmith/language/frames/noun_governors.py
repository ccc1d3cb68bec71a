"""Find the words that govern a noun, and the rules by which they do."""

from collections.abc import Iterator

from patternsmith.language.frames.government import Government, Link
from patternsmith.language.syntax.governors import (
    IDIOMS,
    NO_LINKS,
    NOUNS,
    PREPOSITIONS,
    words_with,
)
from patternsmith.language.text.word_lists import word_set

# These nouns stand for a claim, a plan or an outcome, which "false" or "dropped" can apply to.
_CONTENT_NOUNS = words_with(NOUNS, "clause", "to", "of_doing", "outcome")
_JUDGING = word_set("call describe label brand term declare deem consider characterize dismiss")
_CLUES = ("information", "tips")


class NounGovernors:
    def __init__(self, words: Government) -> None:
        self.words, self.t, self.subjects = words, words.t, words.subjects

    def of(self, noun: int) -> Iterator[Link]:
        """A noun may have several governors: "the sale, which was blocked, would have..."."""
        t = self.t
        is_content = self.subjects.lemma(noun) in _CONTENT_NOUNS
        for child in t.children[noun]:
            if t.dep[child] in ("relcl", "acl"):
                yield from self._in_relative_clause(child, noun, is_content)
            elif t.lower[child] == "of":
                yield from self._after_name(child, noun, is_content)
        while t.dep[noun] == "conj" and t.tag[t.head[noun]][0] == "N":
            noun = t.head[noun]
        dep, head = t.dep[noun], t.head[noun]
        link = None
        if dep in ("dobj", "attr"):
            yield from self._as_object(head, noun, is_content)
        elif dep in ("nsubj", "nsubjpass"):
            yield from self.predicates(head, is_content)
        elif dep == "pobj":
            link = self._after_preposition(head, noun, is_content)
        # "assassination attempt"
        elif dep == "compound":
            link = self.words.link(head, "to")
        if link:
            yield link

    def _after_name(self, prep: int, noun: int, is_content: bool) -> Iterator[Link]:
        """In "the sale of Norvex, which was blocked" the parser hangs the clause on the name."""
        t = self.t
        name = t.child(prep, "pobj")
        if name is not None and t.tag[name] == "NNP" and (verb := t.child(name, "relcl", "acl")):
            links = self._in_relative_clause(verb, noun, is_content)
            yield from (link for link in links if link.rule.affirmed == "denied")

    def _in_relative_clause(self, verb: int, noun: int, is_content: bool) -> Iterator[Link]:
        t = self.t
        if t.tag[verb][0] != "V" or self.subjects.is_infinitive(verb):
            return
        subject = self.subjects.of(verb).token
        if subject is not None and self.subjects.fillers.antecedent(subject) == t.head[verb]:
            yield from self.predicates(verb, is_content)
        elif t.dep[verb] == "relcl" and not self._has_own_object(verb):
            yield from self._as_object(verb, noun, is_content)

    def _has_own_object(self, verb: int) -> bool:
        t = self.t
        obj = t.child(verb, "dobj", "auxpass", "xcomp", "ccomp")
        return obj is not None and t.tag[obj][0] != "W" and t.lower[obj] != "that"

    def _after_preposition(self, prep: int, noun: int, is_content: bool) -> Link | None:
        t = self.t
        word, head = t.lower[prep], t.head[prep]
        links = PREPOSITIONS.get(f"{t.lower[prep - 1]}_{word}") or PREPOSITIONS.get(word, NO_LINKS)
        if rule := links.get("noun") or (links.get("content") if is_content else None):
            return Link(prep, rule)
        # "to" alone is the link to an infinitive.
        names = [f"{word}_noun", f"{word}_content" * is_content, word * (word != "to")]
        if word in ("about", "on", "over", "for"):
            # "A warrant was issued for his arrest", "A warrant is out for his arrest"
            is_out = self.subjects.lemma(head) == "be" and t.lower[prep - 1] == "out"
            subject = t.child(head, "nsubj" if is_out else "nsubjpass")
            link = self.words.before_preposition(prep, *names)
            return link or (None if subject is None else self.words.link(subject, *names))
        # "a reward for information leading to his arrest"
        if t.lower[head] == "leading" and t.lower[t.head[head]] in _CLUES:
            return Link(head, NOUNS["reward"]["for"])
        # "pulled out of the sale"
        if t.dep[head] in ("prt", "prep", "advmod"):
            head = t.head[head]
        # "There is no truth in the report", with the preposition hung on the verb
        elif t.dep[prep - 1] == "attr" and t.head[prep - 1] == head:
            head = prep - 1
        link = self.words.link(head, *names)
        # Whoever is accused or cleared of "the murder", there was one.
        is_blame = link and word == "of" and t.tag[head][0] != "N" and link.rule.negated != "open"
        is_blame = is_blame or (link and link.rule.affirmed == "alleged" and t.tag[head][0] == "V")
        return None if is_blame and self._is_definite(noun) else link

    def _is_definite(self, noun: int) -> bool:
        t = self.t
        return any(
            t.dep[i] == "poss" or t.lower[i] in ("the", "this", "that", "these", "those")
            for i in t.children[noun]
        )

    def _as_object(self, verb: int, noun: int, is_content: bool) -> Iterator[Link]:
        links = self.words.links(verb)
        link = (
            self.words.link(verb, "content", "object")
            if is_content
            else self.words.link(verb, "object")
        )
        if link is None and "indefinite" in links and not self._is_definite(noun):
            link = Link(verb, links["indefinite"])
        if link:
            yield link
        # "described reports that it had sold the mine as false": the verdict may come far later.
        if is_content and self.subjects.lemma(verb) in _JUDGING:
            t = self.t
            for i in range(noun + 1, t.sentences[t.sentence[noun]][1]):
                is_verdict = t.dep[i] != "amod" or t.head[i] < i
                if is_verdict and t.tag[i][0] != "V" and (link := self.words.link(i, "content")):
                    yield link
                    break

    def predicates(self, verb: int, is_content: bool, depth: int = 3) -> Iterator[Link]:
        """What a verb, and those that share its subject, say of that subject."""
        t = self.t
        if t.tag[verb][0] != "V":
            names: tuple[str, ...] = ("content", "noun") if is_content else ("noun",)
        elif self.subjects.of(verb).passive:
            names = ("content", "object") if is_content else ("object",)
        elif t.child(verb, "xcomp", "ccomp") is None:
            has_object = t.child(verb, "dobj") is not None and t.lower[verb + 1] != "place"
            names = () if has_object else ("subject",)
            names += ("content_subject",) if is_content else ()
        else:
            names = ()
        if link := self.words.link(verb, *names):
            yield link
        yield from self._descriptions(verb, is_content)
        for child in t.children[verb]:
            is_verb = t.dep[child] in ("xcomp", "conj") and t.tag[child][0] == "V"
            if depth and is_verb and t.child(child, "nsubj", "nsubjpass") is None:
                yield from self.predicates(child, is_content, depth - 1)

    def _descriptions(self, verb: int, is_content: bool) -> Iterator[Link]:
        """The governors in "is pending", "is a lie" and "was described as false"."""
        t = self.t
        for child in t.children[verb]:
            if is_content and t.dep[child] == "prep":
                idiom = IDIOMS.get("_".join(t.lower[child : child + 2]), NO_LINKS).get("content")
                if idiom:
                    yield Link(verb, idiom)
            words = [child] if t.dep[child] in ("acomp", "attr", "oprd") else []
            if t.lower[child] == "as":
                words = t.children[child]
            for word in words:
                link = (
                    self.words.link(word, "content", "noun")
                    if is_content
                    else self.words.link(word, "noun")
                )
                if link:
                    yield link

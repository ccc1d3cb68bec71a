"""Whether an event is a fact, or denied, planned or alleged, and when its clause puts it.

Each governor implies something about the event below it, which depends on whether the governor is
itself denied. So in "denied reports that it had bought", "denied" makes "reports" false, and false
reports make "bought" false. The words and their effects are in syntax/governors.toml.
"""

from msgspec.structs import replace

from patternsmith.language.frames.clauses import (
    Clause,
    ends_in_question,
    is_denied_noun,
    read_clause,
)
from patternsmith.language.frames.government import Government, Link
from patternsmith.language.frames.noun_governors import NounGovernors
from patternsmith.language.frames.retractions import Retractions
from patternsmith.language.frames.status import FACT, FUTURE, SUPPOSED, Status, merged, status_under
from patternsmith.language.frames.subjects import Subjects
from patternsmith.language.frames.verb_governors import VerbGovernors
from patternsmith.language.syntax.governors import (
    ADVERBS,
    CONJUNCTIONS,
    NOUNS,
    Rule,
    words_with,
)
from patternsmith.language.syntax.tokens import Tokens
from patternsmith.language.text.word_lists import word_set

_DISCREDITING = words_with(ADVERBS, "complement")
_FALSE = word_set(
    """false wrong untrue incorrect inaccurate misleading erroneous fake bogus hoax nonsense absurd
    ridiculous lie"""
)
_EFFORTS = words_with(NOUNS, "effort")
_FAILING = ("fail", "unsuccessful", "botched")
_BEYOND_DISPUTE = word_set("can ca no nobody")
_TEMPORAL = word_set("when once until till before after")
_UNSPECIFIC = word_set("any anyone anybody anything whoever")
_REPORTED = Rule("given", "open")
_LONGEST_CHAIN = 30


class Factuality:
    def __init__(self, t: Tokens, subjects: Subjects) -> None:
        self.t, self.words = t, Government(t, subjects)
        self.nouns = NounGovernors(self.words)
        self.verbs = VerbGovernors(self.words, self.nouns)
        self.retractions = Retractions(self.words, self.of)
        self._known: dict[int, Status] = {}
        self._clauses: dict[int, Clause] = {}
        self._contexts: dict[int, Status] = {}
        self._depth = 0

    def of(self, word: int) -> Status:
        """The status of a verb, noun or adjective."""
        status = self._known.get(word)
        if status is None:
            # A word that turns out to govern itself finds this.
            status = self._known[word] = FACT
            if self._depth < _LONGEST_CHAIN:
                self._depth += 1
                kind = self.t.tag[word][0]
                if kind == "V":
                    status = self._of_verb(word)
                elif kind == "N":
                    status = self._of_noun(word)
                elif kind in "JR":
                    status = self._of_adjective(word)
                self._depth -= 1
                self._known[word] = status
        return status

    def _clause(self, verb: int) -> Clause:
        clause = self._clauses.get(verb)
        if clause is None:
            clause = self._clauses[verb] = read_clause(self.t, verb)
        return clause

    def _of_verb(self, verb: int) -> Status:
        clause = self._clause(verb)
        context = self._context(verb, clause)
        if context.planned and clause.to is not None and self.retractions.is_called_off(verb):
            context = replace(context, negated=True)
        elif context is FACT and self.t.dep[verb] == "ccomp" and self.retractions.is_disputed(verb):
            context = Status(alleged=True)
        self._contexts[verb] = context
        negated = clause.negated or clause.lacks_argument
        # "did not arrest nobody" is rare beside a wrong tree, so only "not" cancels a denial.
        cancels = context.negated and clause.negated
        tense = clause.tense or context.tense
        if context.tense == "future" and tense == "present":
            tense = "future"
        elif not tense and self.t.tag[verb] == "VBN":
            tense = "past"
        return Status(
            (negated or context.negated) and not cancels,
            clause.planned or context.planned,
            clause.alleged or context.alleged or (cancels and context.disputed),
            tense,
            disputed=context.disputed,
        )

    def _context(self, verb: int, clause: Clause) -> Status:
        """What the words around a clause make of it."""
        t = self.t
        dep, head, opener = t.dep[verb], t.head[verb], clause.opener
        if opener is not None and (status := self._after_conjunction(verb, clause, opener)):
            return status
        is_only_choice = clause.to is not None and t.lower[clause.to - 1] == "but"
        if dep == "conj" and t.tag[head][0] == "V" and not is_only_choice:
            return self._of_conjunct(verb, clause)
        if link := self.verbs.of(verb, clause):
            return self._governed(link, clause.finite)
        # "anyone who sells"
        if dep in ("relcl", "acl") and clause.tense != "past" and self._is_unspecific(head):
            return SUPPOSED
        # An order: "Arrest them."
        if dep == "ROOT" and t.tag[verb] == "VB" and clause.subject is None and not clause.finite:
            return FUTURE
        return FACT

    def _is_unspecific(self, noun: int) -> bool:
        t = self.t
        return t.lower[noun] in _UNSPECIFIC or any(t.lower[i] == "any" for i in t.children[noun])

    def _after_conjunction(self, verb: int, clause: Clause, opener: int) -> Status | None:
        t = self.t
        word = t.lower[opener]
        around = t.lower[max(opener - 1, 0) : opener + 3]
        for name in (
            word,
            "_".join(around[:2]),
            "_".join(around[2:]),
            around[0] * (word == "that"),
        ):
            if name in CONJUNCTIONS:
                return status_under(CONJUNCTIONS[name]["clause"].affirmed, FACT)
        if word not in _TEMPORAL or t.dep[verb] != "advcl":
            return None
        # "fled before police could arrest him"
        if word == "before" and clause.auxiliary and t.lower[clause.auxiliary] == "could":
            return Status(negated=True)
        # "will resign when the sale closes", "would resign once the sale closed"
        main = self.of(t.head[verb])
        first_verb = verb if clause.auxiliary is None else clause.auxiliary
        if t.tag[first_verb] == "VBD":
            has_modal = self._clause(t.head[verb]).planned
            return FUTURE if has_modal and word in ("once", "until") else None
        is_waiting = clause.finite and word in ("once", "until", "before")
        return FUTURE if main.planned or is_waiting else None

    def _of_conjunct(self, verb: int, clause: Clause) -> Status:
        """What a verb shares with the one that it is joined to."""
        t = self.t
        first = t.head[verb] if clause.finite else self._parallel_verb(verb)
        # In "failed to call and left" a past tense cannot go with the infinitive.
        while clause.finite and t.dep[first] == "xcomp" and t.tag[first] == "VB":
            first = t.head[first]
        before = self._clause(first)
        joint = next((i for i in range(verb - 1, first, -1) if t.tag[i] == "CC"), first)
        word = t.lower[joint]
        if word == "nor":
            return replace(self.of(first), negated=not clause.negated)
        if clause.subject is not None:
            is_apart = word == "but" or t.word[joint - 1] in (",", ";") or joint == first
            if is_apart and clause.opener is None:
                return FACT
        elif word != "but" and not clause.negated:
            if not clause.finite and clause.to is None and not before.lacks_argument:
                return self.of(first)
            # "never bought or sold", "nobody fled or was hurt"
            if word == "or" and (before.negated or before.lacks_argument):
                return self.of(first)
        if clause.to is not None and before.to is None:
            return FUTURE
        # The first verb's status, without what its own clause adds.
        self.of(first)
        context = self._contexts.get(first, FACT)
        return replace(
            context,
            negated=context.negated and word != "but" and not clause.negated,
            planned=context.planned or (before.planned and not clause.finite),
            alleged=context.alleged or (before.alleged and clause.subject is None),
            tense=context.tense if clause.finite else before.tense or context.tense,
        )

    def _parallel_verb(self, verb: int) -> int:
        """In "agreed to buy A and sell B" it is "buy", though the parser may choose "agreed"."""
        t = self.t
        head, tag = t.head[verb], t.tag[verb]
        if tag == t.tag[head] or tag == "VBN":
            return head
        earlier = range(verb - 1, head, -1)
        return next((i for i in earlier if t.tag[i] == tag and t.dep[i][:3] != "aux"), head)

    def _governed(self, link: Link, is_finite: bool = False) -> Status:
        t = self.t
        governor, rule = link
        above = self.of(governor)
        effect = rule.negated if above.negated else rule.affirmed
        is_settled = above.confirmed if effect == "alleged" else effect == "open" and above.achieved
        if is_settled and not above.negated:
            effect = "fact"
        elif above.negated:
            # "It cannot be denied that", "nobody denies that"
            is_impossible = not _BEYOND_DISPUTE.isdisjoint(t.lower[max(governor - 3, 0) : governor])
            if rule.affirmed == "denied" and is_finite and is_impossible:
                effect = "given"
        elif rule.affirmed != rule.negated and self._is_discredited(governor):
            return Status(negated=True, disputed=True)
        # "Who says that he resigned?"
        if rule == _REPORTED and above.planned and ends_in_question(t, governor):
            effect = "open"
        # "may block the sale" leaves it open, unlike "will block the sale".
        if effect == "denied" and above.planned and not above.negated and self._is_unsure(governor):
            effect = "open"
        status = status_under(effect, above)
        if effect == "denied":
            tense = "future" if rule.affirmed == "future" else status.tense
            return replace(status, tense=tense, disputed=status.disputed or is_finite)
        if above.negated and above.disputed and effect in ("fact", "past"):
            return replace(status, alleged=True)
        return status

    def _is_discredited(self, governor: int) -> bool:
        """As in "falsely claimed", "it is wrong to say" and "a fake report said"."""
        t = self.t
        if any(t.lower[child] in _DISCREDITING for child in t.children[governor]):
            return True
        if t.lower[governor + 1 : governor + 3] == ["in", "vain"]:
            return True
        if "clause" not in self.words.links(governor):
            return False
        for child in t.children[governor]:
            if t.dep[child] == "aux" and t.lower[child] == "to":
                if t.lower[child - 1 - (t.tag[child - 1] == "''")] in _FALSE:
                    return True
            elif t.dep[child] == "nsubj":
                words = (t.lower[i] for i in (child, *t.children[child]) if i <= child)
                if not _FALSE.isdisjoint(words):
                    return True
        return False

    def _is_unsure(self, governor: int) -> bool:
        if self.t.tag[governor][0] != "V":
            return False
        clause = self._clause(governor)
        if clause.to is not None:
            return self.t.lower[clause.to - 1] not in ("decided", "agreed", "voted")
        return clause.auxiliary is None or self.t.lower[clause.auxiliary] not in ("will", "would")

    def _of_adjective(self, word: int) -> Status:
        """An adjective is as real as the verb that it completes: "is not true"."""
        t = self.t
        head = t.head[word]
        if t.lower[head] == "as":
            head = t.head[head]
        status = FACT if t.dep[word] == "amod" and head > word else self.of(head)
        if t.child(word, "neg") is not None or t.lower[word - 2 : word] == ["far", "from"]:
            return replace(status, negated=True)
        return status

    def _of_noun(self, noun: int) -> Status:
        t = self.t
        status = FACT
        for link in self.nouns.of(noun):
            if not self._is_mere_failure(noun, link.governor):
                status = merged(status, self._governed(link))
        if is_denied_noun(t, noun):
            return replace(status, negated=True)
        # "is not a myth" denies a governor, and so does "is not the case".
        dep, head = t.dep[noun], t.head[noun]
        if dep == "attr" and t.lower[noun] == "case":
            return self.of(head)
        for child in t.children[noun]:
            if child > noun:
                break
            if t.dep[child] == "amod" and not self._is_mere_failure(noun, child):
                status = self._modified(status, noun, child)
            elif t.lower[child] == "any":
                status = merged(status, self._under_any(noun))
        # "A strike would close the port."
        if dep == "nsubj" and self._is_supposed_subject(noun, head):
            return merged(status, SUPPOSED)
        return status

    def _is_mere_failure(self, noun: int, governor: int) -> bool:
        """A failed sale never happened, but a failed attack did."""
        t = self.t
        return t.lower[governor].startswith(_FAILING) and t.lower[noun].rstrip("s") in _EFFORTS

    def _modified(self, status: Status, noun: int, adjective: int) -> Status:
        rule = self.words.modifier_rule(adjective, bool(self.words.links(noun)))
        # "completed the planned sale", "confirmed the rumoured sale"
        if rule is None or status.achieved or (status.confirmed and rule.affirmed == "alleged"):
            return status
        if self.t.word[adjective + 1] == "-":
            return status
        return merged(status, status_under(rule.affirmed, FACT))

    def _under_any(self, noun: int) -> Status:
        """As in "did not mention any sale" and "any sale needs approval"."""
        t = self.t
        governor = t.head[t.head[noun]] if t.dep[noun] == "pobj" else t.head[noun]
        is_denied = t.dep[noun] in ("dobj", "attr", "pobj") and self.of(governor).negated
        return Status(negated=True) if is_denied else SUPPOSED

    def _is_supposed_subject(self, noun: int, verb: int) -> bool:
        t = self.t
        modal = self._clause(verb).auxiliary
        if modal is None or t.tag[modal] != "MD" or not self._clause(verb).planned:
            return False
        return t.lower[modal] == "would" or any(t.lower[i] in ("a", "an") for i in t.children[noun])

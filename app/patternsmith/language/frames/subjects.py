"""Find the subject and the voice of a verb, stated or understood."""

from typing import NamedTuple

from patternsmith.language.entities.person_words import could_be_person
from patternsmith.language.frames.fillers import Fillers
from patternsmith.language.syntax.gapping import GAPPED
from patternsmith.language.syntax.governors import NOUNS, words_with
from patternsmith.language.syntax.tokens import FINITE_TAGS, Tokens
from patternsmith.language.text.lexicon import Lexicon
from patternsmith.language.text.word_lists import word_set
from patternsmith.patterns.frames import DATE, ORG, PERSON, PLACE

# "asked Okafor to resign": the object does what follows.
_OBJECT_CONTROL = word_set(
    """ask tell order urge force compel oblige require persuade convince invite allow permit
    enable authorize authorise encourage instruct advise warn press pressure expect want need
    cause lead prompt help get direct request engage retain choose pick select send challenge
    entitle"""
)
# "accused the rebels of killing", "stopped them from leaving"
_OBJECT_PREPOSITIONS = frozenset(("of", "for", "from", "into", "with"))
# "announced a plan to close": whoever has the noun does what follows.
INTENTIONS = words_with(NOUNS, "to")
# These come from one party and are carried out by another: "permission from the court to appeal".
_MANDATES = word_set(
    "approval permission authority clearance order request demand call pressure licence license"
)
# With no object, "two died" is still active, unlike "two wounded".
INTRANSITIVE = word_set(
    """die flee escape fall rise go come arrive remain stay occur happen appear disappear emerge
    exist live survive explode collapse crash fail end begin start continue increase decline
    drop grow spread return retire quit leave run speak say agree respond react retreat
    surrender erupt expire resign win lose meet vote close open gain jump climb soar slip surge
    recover"""
)
_LONGEST_CHAIN = 30


class Subject(NamedTuple):
    token: int | None
    """The subject's head, which for a passive is the one acted on."""
    passive: bool


class Subjects:
    """Finds each verb's subject once, since the verbs that it governs often share it."""

    def __init__(self, t: Tokens, fillers: Fillers, lexicon: Lexicon) -> None:
        self.t, self.fillers, self.lexicon = t, fillers, lexicon
        self._known: dict[int, Subject] = {}

    def of(self, verb: int, depth: int = 0) -> Subject:
        if verb not in self._known:
            if depth > _LONGEST_CHAIN:
                return Subject(None, False)
            self._known[verb] = self._find(verb, depth + 1)
        return self._known[verb]

    def lemma(self, i: int) -> str:
        tag = self.t.tag[i]
        if tag.startswith("VB"):
            return self.lexicon.verb_lemma(self.t.lower[i], tag not in ("VB", "VBP"))
        return self.lexicon.noun_lemma(self.t.lower[i]) if tag[:1] == "N" else self.t.lower[i]

    def _find(self, verb: int, depth: int) -> Subject:
        t = self.t
        deps = {t.dep[child]: child for child in t.children[verb]}
        stated = deps.get("nsubj", deps.get("nsubjpass"))
        passive = self._is_passive(verb, deps, depth)
        if stated is not None:
            return Subject(stated, passive)
        is_infinitive = "aux" in deps and self.is_infinitive(verb)
        # "there was a blast", or a clause whose own subject the parser lost
        if (
            "expl" in deps
            or "csubj" in deps
            or (t.tag[verb] in FINITE_TAGS and t.dep[verb] in ("ccomp", "parataxis"))
        ):
            return Subject(None, passive)
        return Subject(self._understood(verb, is_infinitive, depth), passive)

    def is_infinitive(self, verb: int) -> bool:
        t = self.t
        return any(t.tag[child] == "TO" and t.dep[child] == "aux" for child in t.children[verb])

    def _is_passive(self, verb: int, deps: dict[str, int], depth: int) -> bool:
        t = self.t
        tag, dep, head = t.tag[verb], t.dep[verb], t.head[verb]
        if tag not in ("VBN", "VBD"):
            return False
        if "auxpass" in deps or "agent" in deps:
            return True
        if "aux" in deps:
            return t.lower[deps["aux"]] in ("was", "were", "is", "are", "be", "been", "got")
        if "dobj" in deps:
            return self._is_headline(verb) and self._is_role(deps["dobj"], deps.get("nsubj"))
        if "ccomp" in deps or "attr" in deps or "acomp" in deps:
            return False
        takes_object = self.lemma(verb) not in INTRANSITIVE
        # "was kidnapped and murdered", "two were killed and three wounded"
        if dep == "conj" and t.tag[head].startswith("VB"):
            return takes_object and "xcomp" not in deps and self.of(head, depth).passive
        # "the bridge destroyed last week", "the kidnapped mayor"
        if "nsubj" not in deps:
            return (tag == "VBN" or dep in ("acl", "amod")) and (takes_object or dep == "acl")
        # "Mayor killed in ambush", a headline
        return takes_object and dep != "relcl" and (tag == "VBN" or self._is_headline(verb))

    def _is_headline(self, i: int) -> bool:
        """Headlines tell of the past in the present tense, so their "-ed" is a participle."""
        return self.t.is_headline(self.t.sentence[i])

    def _is_role(self, noun: int, subject: int | None) -> bool:
        """Whether a headline's object is really a post, as in "Ruiz elected president"."""
        t, name_class = self.t, self.fillers.name_class
        if subject is None or name_class(subject) != PERSON or name_class(noun):
            return False
        return could_be_person(t.lower[noun]) and t.child(noun, "det", "poss") is None

    def _understood(self, verb: int, is_infinitive: bool, depth: int) -> int | None:
        """The subject of a verb that has none of its own."""
        t = self.t
        dep, head = t.dep[verb], t.head[verb]
        if head == verb:
            return None
        # "accused of killing"
        if dep == "pcomp" or (dep == "pobj" and t.tag[verb] == "VBG"):
            return self._before_preposition(head, depth)
        if head in self.fillers.place and not t.tag[head].startswith(("VB", "JJ")):
            # "a plan to resign"
            if is_infinitive:
                return self._doer_of_noun(head, depth)
            # "exploded on Monday killing two": a date or a place does nothing
            if (
                t.tag[verb] == "VBG"
                and t.dep[head] in ("pobj", "npadvmod")
                and self.fillers.name_class(head) in (DATE, PLACE)
            ):
                return self._owner(head, depth)
            # "soldiers guarding the embassy", "the kidnapped mayor"
            return head if dep != "conj" else self._owner(head, depth)
        # "is ready to sell"
        if t.tag[head].startswith("JJ"):
            return self._owner(head, depth)
        # "asked Okafor to resign"
        if dep != "conj" and (controller := self._controlling_object(head, verb)) is not None:
            return controller
        # "agreed to buy", "seized the judge and burned her car", "fled, leaving a bomb"
        subject, passive = self.of(head, depth)
        # "a promise made by Ruiz to resign"
        if is_infinitive and passive and subject is not None and self.lemma(subject) in INTENTIONS:
            agent = t.child(head, "agent")
            return self._owner(subject, depth) if agent is None else t.child(agent, "pobj")
        return subject

    def _controlling_object(self, governor: int, verb: int) -> int | None:
        """The governor's object, if it is the one to do what the verb says."""
        t = self.t
        obj = t.child(governor, "dobj")
        if obj is None or obj > verb:
            # "called on the rebels to surrender"
            prep = t.child(governor, "prep")
            if (
                prep is not None
                and prep < verb
                and self.lemma(governor) in ("call", "appeal", "rely")
            ):
                return t.child(prep, "pobj")
            return None
        lemma = self.lemma(governor)
        # "welcomed Ruiz's promise to resign", with the infinitive hung on the verb
        if self.lemma(obj) in INTENTIONS:
            return self._stated_owner(obj) if self.is_infinitive(verb) else None
        if lemma in ("promise", "use"):
            return None
        if t.dep[verb] == "advcl" and not self.is_infinitive(verb):
            return None
        if lemma in _OBJECT_CONTROL or self.fillers.name_class(obj) == PERSON:
            return obj
        return obj if t.dep[verb] in ("ccomp", "oprd") or t.tag[verb] == "VBG" else None

    def _before_preposition(self, prep: int, depth: int) -> int | None:
        """The subject of a gerund after this preposition."""
        t = self.t
        head = t.head[prep]
        takes_object = t.lower[prep] in _OBJECT_PREPOSITIONS
        if t.tag[head].startswith("VB"):
            obj = t.child(head, "dobj")
            if takes_object and obj is not None and obj < prep and self._can_act(obj):
                return obj
            return self.of(head, depth).token
        if takes_object and t.dep[head] in ("dobj", GAPPED) and self._can_act(head):
            return head
        return self._owner(head, depth)

    def _can_act(self, noun: int) -> bool:
        """Whether a noun could do things, as that in "claimed responsibility for" cannot."""
        t = self.t
        if self.fillers.name_class(noun) or t.tag[noun] == "PRP":
            return True
        has_determiner = t.child(noun, "det", "poss") is not None or t.tag[noun] == "NNS"
        return (
            has_determiner
            and not self.lemma(noun).endswith(("ity", "ion", "ance", "ence"))
            and (self.lemma(noun) not in INTENTIONS)
        )

    def _doer_of_noun(self, noun: int, depth: int) -> int | None:
        t = self.t
        # "Norvex to buy Siemens", a headline
        if t.dep[noun] == "ROOT" and self.lemma(noun) not in INTENTIONS:
            return noun
        if (
            self.lemma(noun) not in INTENTIONS
            and t.dep[noun] == "dobj"
            and (
                self.lemma(t.head[noun]) in _OBJECT_CONTROL
                or self.fillers.name_class(noun) == PERSON
            )
        ):
            return noun
        return self._owner(noun, depth)

    def _owner(self, word: int, depth: int) -> int | None:
        """Whoever has a plan or a readiness: its stated owner, or else the subject above."""
        t = self.t
        for _ in range(6):
            if (owner := self._stated_owner(word)) is not None:
                return owner
            head = t.head[word]
            if head == word or t.dep[word] in ("nsubj", "nsubjpass"):
                return None
            if t.tag[head].startswith("VB") and t.dep[head] != "prep":
                # "gave Ruiz a chance to resign"
                if (receiver := t.child(head, "dative")) is not None and receiver < word:
                    return receiver
                return self.of(head, depth).token
            word = head
        return None

    def _stated_owner(self, noun: int) -> int | None:
        """The doer in "Ruiz's plan", "the Ruiz plan" and "a plan by Ruiz"."""
        t = self.t
        lemma = self.lemma(noun)
        sources = ("by", "from") if lemma in INTENTIONS and lemma not in _MANDATES else ("by",)
        for child in t.children[noun]:
            dep = t.dep[child]
            if dep == "prep" and t.lower[child] in sources:
                return t.child(child, "pobj")
            if dep == "acl" and lemma in INTENTIONS and (agent := t.child(child, "agent")):
                return t.child(agent, "pobj")
            is_named = dep == "compound" and self.fillers.name_class(child) in (ORG, PERSON)
            if lemma in INTENTIONS and (dep == "poss" or is_named):
                return child
        return None

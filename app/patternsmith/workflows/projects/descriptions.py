"""A log entry in plain words, to follow a person's name: "rejected: Organisation says".

A new kind of entry gets its words here. If no analyst makes it, it also joins `log.Automatic`.
History and undo need nothing more.
"""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

from patternsmith.patterns.documents import Document
from patternsmith.patterns.lexicon import Classes
from patternsmith.patterns.pattern import Pattern
from patternsmith.patterns.wording import in_words, label_of
from patternsmith.project import edits, log
from patternsmith.project.corrections.entries import Bookkeeping, EventsRuled
from patternsmith.project.teaching import ReaderAnswered
from patternsmith.project.topics import Claim, DocumentTopic, EventTopic, Topic, WordTopic
from patternsmith.store.projects import Action
from patternsmith.workflows.projects.correction_wording import correction_in_words
from patternsmith.workflows.wording import counted

_VERDICTS = {"accept": "accepted", "topic-only": "kept as topic-only", "reject": "rejected"}
_MARKS = {"confirm": "confirmed", "disable": "disabled", "enable": "enabled", "remove": "removed"}
_PLAIN = {
    "started": "started the project",
    "settings": "changed the settings",
    "reparsed": "moved to the documents’ new parses",
    "rivals": "read the rivals’ relevance",
    "unskip": "brought the skipped cards back",
    "withdrawn": "took it back",
}
_DOCUMENTS_NAMED = 3
_LONGEST_QUOTE = 80


@dataclass(frozen=True)
class Texts:
    """Finds the words that an entry points to. Without a way to read documents, it gives ids."""

    read: Callable[[str], Document | None] = lambda _: None

    def title(self, doc: str) -> str:
        title = (document := self.read(doc)) and document.source.title
        return f"{_quoted(title)} ({doc})" if title else doc

    def quote(self, doc: str, start: int, end: int) -> str:
        document = self.read(doc)
        return _quoted(document.text[start:end]) if document else f"words of document {doc}"


_NO_TEXTS = Texts()


def is_automatic(action: Action) -> bool:
    """Whether Patternsmith made the entry. Undo passes over those, and none can be taken back."""
    return isinstance(action, log.ProjectStarted | log.Automatic)


def describe(action: Action, classes: Classes, texts: Texts = _NO_TEXTS) -> str:
    match action:
        case log.DocumentsTaken(count=count):
            return f"took in {counted(count, 'document')}"
        case ReaderAnswered(trials=trials, tried_at=int()):
            return f"took in the reader’s answers about {counted(len(trials), 'wording')}"
        case ReaderAnswered(passages=passages):
            return f"took in the reader’s answers about {counted(len(passages), 'passage')}"
        case log.BaseImported(base=base):
            return f"imported {counted(len(base.patterns), 'pattern')} from the base {base.name}"
        case corrected if isinstance(corrected, EventsRuled | Bookkeeping):
            return correction_in_words(corrected, texts.title, _quoted)
    return (
        _PLAIN.get(action.kind)
        or _decision(action, classes, texts)
        or _labels(action, texts)
        or _edit(action, classes)
        or "changed the project"
    )


def _decision(action: Action, classes: Classes, texts: Texts) -> str:
    match action:
        case log.PatternDecided(pattern=pattern, verdict=verdict, new_class=new):
            classes = classes | ({new.name: new.members} if new else {})
            how = " automatically" if action.origin == "automatic" else ""
            return f"{_VERDICTS[verdict]}{how}: {in_words(pattern, classes)}"
        case log.WordsDecided(class_name=name, admitted=admitted, refused=refused):
            left_out = f", and left out {', '.join(refused)}" if refused else ""
            return f"added {', '.join(admitted) or 'no words'} to {label_of(name)}{left_out}"
        case log.ExtractionsJudged(judgements=judgements):
            right = sum(judgement.right for judgement in judgements)
            each = "; ".join(
                f"{_topic(j.claim, classes, texts)} is {'right' if j.right else 'wrong'}"
                for j in judgements
            )
            return f"marked {right} of {counted(len(judgements), 'extraction')} right: {each}"
        case log.CardSkipped(topics=[Pattern() as pattern, *_]):
            return f"skipped: {in_words(pattern, classes)}"
        case log.CardSkipped(topics=topics):
            return f"skipped: {'; '.join(_topic(topic, classes, texts) for topic in topics)}"
    return ""


def _topic(topic: Topic, classes: Classes, texts: Texts) -> str:
    match topic:
        case Pattern():
            return in_words(topic, classes)
        case WordTopic(word=word, class_name=name):
            return f"{word} for {label_of(name)}"
        case Claim(doc=doc, role=role, start=start, end=end):
            return f"{texts.quote(doc, start, end)} as {_spaced(role)}"
        case DocumentTopic(doc=doc):
            return _documents([doc], texts)
        case EventTopic():
            return "an event"


def _labels(action: Action, texts: Texts) -> str:
    match action:
        case log.LabelsGiven(labels=labels) if len(labels) == 1:
            relevance = "relevant" if any(labels.values()) else "not relevant"
            return f"labelled {_documents(list(labels), texts)} {relevance}"
        case log.LabelsGiven(labels=labels):
            return f"labelled {_documents(list(labels), texts)}"
        case edits.LabelsCleared(docs=docs):
            return f"took the label off {_documents(docs, texts)}"
    return ""


def _documents(docs: list[str], texts: Texts) -> str:
    if len(docs) == 1:
        return f"document {texts.title(docs[0])}"
    named = [*docs[:_DOCUMENTS_NAMED], *["…"] * (len(docs) > _DOCUMENTS_NAMED)]
    return f"{counted(len(docs), 'document')}: {', '.join(named)}"


def _edit(action: Action, classes: Classes) -> str:
    match action:
        case edits.ClassEdited(name=name, added=added, removed=removed):
            changes = [f"{_listed(m)} {way}" for m, way in ((added, "in"), (removed, "out")) if m]
            return _with_details(f"edited the class {label_of(name)}", changes)
        case edits.RolesSet(predicate=predicate):
            return _with_details(f"edited the event {_spaced(predicate)}", _role_changes(action))
        case edits.Renamed(part=part, old=old, new=new):
            return f"renamed the {part_in_words(part, old)} to {_name(part, new)}"
        case edits.Removed(part=part, name=name):
            return f"deleted the {part_in_words(part, name)}"
        case edits.PatternWritten(pattern=pattern, origin=origin, replaces=replaces):
            done = "edited" if replaces else "added the seed" if origin == "seed" else "wrote"
            return f"{done}: {in_words(pattern, classes)}"
        case edits.PatternsMarked(mark=mark, patterns=patterns):
            return f"{_MARKS[mark]}: {'; '.join(in_words(p, classes) for p in patterns)}"
    return ""


def _role_changes(edit: edits.RolesSet) -> list[str]:
    needs = {True: "required", False: "optional"}
    return [
        ", ".join(map(_spaced, edit.roles)),
        *(f"{_spaced(role)} is {needs[need]}" for role, need in edit.required.items()),
        *(
            f"{_spaced(role)} asks {_quoted(text) if text else 'the drafted question'}"
            for role, text in edit.questions.items()
        ),
    ]


def noun_for(part: edits.Part) -> str:
    """Pages call a predicate an event."""
    return "event" if part == "predicate" else part


def part_in_words(part: edits.Part, name: str) -> str:
    return f"{noun_for(part)} {_name(part, name)}"


def _name(part: edits.Part, name: str) -> str:
    return label_of(name) if part == "class" else _spaced(name)


def _with_details(words: str, details: Iterable[str]) -> str:
    listed = "; ".join(filter(None, details))
    return f"{words}: {listed}" if listed else words


def _listed(members: list[str]) -> str:
    return ", ".join(map(label_of, members))


def _spaced(name: str) -> str:
    return name.replace("_", " ")


def _quoted(text: str) -> str:
    text = " ".join(text.split())
    return f"“{text[:_LONGEST_QUOTE]}{'…' * (len(text) > _LONGEST_QUOTE)}”"

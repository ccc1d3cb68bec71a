"""A log entry in plain words, to follow a person's name: "rejected: Organisation says"."""

from patternsmith.patterns.lexicon import Classes
from patternsmith.patterns.pattern import Mapping
from patternsmith.patterns.wording import in_words, label_of
from patternsmith.project import edits, log
from patternsmith.store.projects import Action
from patternsmith.workflows.wording import counted

_VERDICTS = {"accept": "accepted", "topic-only": "kept as topic-only", "reject": "rejected"}
_MARKS = {"confirm": "confirmed", "disable": "disabled", "enable": "enabled", "remove": "removed"}
_PLAIN = {
    "started": "started the project",
    "settings": "changed the settings",
    "reparsed": "moved to the documents’ new parses",
    "rivals": "read the rivals’ relevance",
    "skip": "skipped a card",
    "unskip": "brought the skipped cards back",
    "unlabel": "took the label off a document",
    "withdrawn": "took it back",
}


def describe(action: Action, classes: Classes) -> str:
    match action:
        case log.Revised(number=number, change=edits.Withdrawn()):
            return f"took back entry {number}"
        case log.Revised(number=number, change=change):
            return f"changed entry {number}, and {describe(change, classes)}"
        case log.Undone(numbers=numbers):
            return f"undid entry {', '.join(map(str, numbers))}"
        case log.DocumentsTaken(count=count):
            return f"took in {counted(count, 'document')}"
        case log.BaseImported(base=base):
            return f"imported {counted(len(base.patterns), 'pattern')} from the base {base.name}"
    return _PLAIN.get(action.kind) or _decision(action, classes) or _edit(action, classes)


def mapping_in_words(mapping: Mapping) -> str:
    return f"{mapping.predicate}: {', '.join(a.role for a in mapping.assignments)}".replace(
        "_", " "
    )


def _decision(action: Action, classes: Classes) -> str:
    match action:
        case log.PatternDecided(pattern=pattern, verdict=verdict, new_class=new):
            classes = classes | ({new.name: new.members} if new else {})
            how = " automatically" if action.origin == "automatic" else ""
            return f"{_VERDICTS[verdict]}{how}: {in_words(pattern, classes)}"
        case log.WordsDecided(class_name=name, admitted=admitted):
            return f"added {', '.join(admitted) or 'no words'} to {label_of(name)}"
        case log.ExtractionsJudged(judgements=judgements):
            right = sum(judgement.right for judgement in judgements)
            return f"marked {right} of {counted(len(judgements), 'extraction')} right"
        case log.LabelsGiven(labels=labels) if len(labels) == 1:
            [(doc, relevant)] = labels.items()
            return f"labelled document {doc} {'relevant' if relevant else 'not relevant'}"
        case log.LabelsGiven(labels=labels):
            return f"labelled {counted(len(labels), 'document')}"
    return ""


def _edit(action: Action, classes: Classes) -> str:
    match action:
        case edits.ClassEdited(name=name, added=added, removed=removed):
            changes = [f"{_listed(m)} {way}" for m, way in ((added, "in"), (removed, "out")) if m]
            return ": ".join(
                [f"edited the class {label_of(name)}", *filter(None, ["; ".join(changes)])]
            )
        case edits.RolesSet(predicate=predicate, roles=roles):
            return f"edited the event {predicate}{': ' * bool(roles)}{', '.join(roles)}"
        case edits.Renamed(part=part, old=old, new=new):
            return f"renamed the {_part(part, old)} to {label_of(new) if part == 'class' else new}"
        case edits.Removed(part=part, name=name):
            return f"deleted the {_part(part, name)}"
        case edits.PatternWritten(pattern=pattern, origin=origin, replaces=replaces):
            done = "edited" if replaces else "added the seed" if origin == "seed" else "wrote"
            return f"{done}: {in_words(pattern, classes)}"
        case edits.PatternsMarked(mark=mark, patterns=patterns):
            return f"{_MARKS[mark]}: {'; '.join(in_words(p, classes) for p in patterns)}"
    return "changed the project"


def _part(part: edits.Part, name: str) -> str:
    return (
        f"class {label_of(name)}"
        if part == "class"
        else f"{part.replace('predicate', 'event')} {name}"
    )


def _listed(members: list[str]) -> str:
    return ", ".join(map(label_of, members))

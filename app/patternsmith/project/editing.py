"""What each edit does to a project's state."""

from collections.abc import Callable

from patternsmith.patterns.base import Acceptance, ApprovedPattern
from patternsmith.patterns.frames import NAME_CLASSES
from patternsmith.patterns.pattern import Pattern, is_class
from patternsmith.project import edits, log
from patternsmith.project.corrections.folding import drop_lost_roles
from patternsmith.project.renaming import Renaming
from patternsmith.project.state import ProjectState


def fold_edit(state: ProjectState, edit: edits.Edit, entry: log.Entry) -> None:
    match edit:
        case edits.ClassEdited():
            _edit_class(state, edit)
        case edits.RolesSet():
            _set_roles(state, edit)
        case edits.Renamed():
            _rename(state, Renaming(edit))
        case edits.Removed():
            _remove(state, edit)
        case edits.PatternWritten():
            _write(state, edit, Acceptance(by=entry.by, at=entry.at, step=state.step))
        case edits.PatternsMarked(mark=mark, patterns=patterns):
            for pattern in patterns:
                _mark(state, pattern, mark, entry)
        case edits.LabelsCleared(docs=docs):
            state.labels = {doc: label for doc, label in state.labels.items() if doc not in docs}
        case edits.SkipsEnded():
            state.skipped.clear()


def drop_loose_ends(state: ProjectState) -> None:
    """An entry can outlive the one that defined its class or role. What it names must exist."""
    roles = {(predicate, role) for predicate, known in state.predicates.items() for role in known}
    _change_patterns(state, lambda approved: _with_roles_among(approved, roles))
    state.judgements = {
        claim: right
        for claim, right in state.judgements.items()
        if (claim.predicate, claim.role) in roles
    }
    drop_lost_roles(state)
    state.required = {
        name: kept
        for name, listed in state.required.items()
        if (kept := [role for role in listed if (name, role) in roles])
    }
    state.questions = {
        name: asked
        for name, texts in state.questions.items()
        if (asked := {r: text for r, text in texts.items() if text.strip() and (name, r) in roles})
    }
    hints = [hints for known in state.predicates.values() for hints in known.values()]
    named = {value for values in [*state.classes.values(), *hints] for value in values}
    for approved in [*state.approved.values(), *state.disabled.values()]:
        named |= approved.classes
    for name in sorted(filter(is_class, named.difference(NAME_CLASSES))):
        state.classes.setdefault(name, [])


def _edit_class(state: ProjectState, edit: edits.ClassEdited) -> None:
    members = [*state.classes.get(edit.name, []), *edit.added]
    state.classes[edit.name] = [m for m in dict.fromkeys(members) if m not in edit.removed]
    # A word that was taken out is not offered again.
    refused = [*state.refused_words.get(edit.name, []), *edit.removed]
    state.refused_words[edit.name] = [
        word for word in dict.fromkeys(refused) if word not in edit.added and not is_class(word)
    ]


def _set_roles(state: ProjectState, edit: edits.RolesSet) -> None:
    name = edit.predicate
    state.predicates[name] = state.predicates.get(name, {}) | edit.roles
    required = dict.fromkeys(state.required.get(name, []), True) | edit.required
    state.required[name] = [role for role, is_required in required.items() if is_required]
    state.questions[name] = state.questions.get(name, {}) | edit.questions


def _rename(state: ProjectState, new: Renaming) -> None:
    state.classes = {new.class_name(n): new.class_names(m) for n, m in state.classes.items()}
    state.refused_words = {new.class_name(n): words for n, words in state.refused_words.items()}
    state.predicates = {
        new.predicate(name): {new.role(name, r): new.class_names(h) for r, h in roles.items()}
        for name, roles in state.predicates.items()
    }
    state.required = {
        new.predicate(name): [new.role(name, role) for role in roles]
        for name, roles in state.required.items()
    }
    state.questions = {
        new.predicate(name): {new.role(name, role): text for role, text in questions.items()}
        for name, questions in state.questions.items()
    }
    _change_patterns(state, new.within)
    state.rejected = {p.key: p for p in new.within(list(state.rejected.values()))}
    state.judgements = {new.within(claim): right for claim, right in state.judgements.items()}
    state.events = {name: new.within(event) for name, event in state.events.items()}
    state.incidents, state.sample = new.within(state.incidents), new.within(state.sample)
    state.answered = {new.within(topic) for topic in state.answered}
    state.skipped = {new.within(topic): step for topic, step in state.skipped.items()}


def _remove(state: ProjectState, removal: edits.Removed) -> None:
    if removal.part == "class":
        _remove_class(state, removal.name)
    elif removal.part == "predicate":
        state.predicates.pop(removal.name, None)
    else:
        state.predicates.get(removal.predicate, {}).pop(removal.name, None)
    drop_loose_ends(state)


def _remove_class(state: ProjectState, name: str) -> None:
    def without(values: list[str]) -> list[str]:
        return [value for value in values if value != name]

    def unrestricted(approved: ApprovedPattern) -> ApprovedPattern | None:
        if name in approved.pattern.classes:
            return None
        if not (mapping := approved.mapping):
            return approved
        only = {slot: kept for slot, values in mapping.only.items() if (kept := without(values))}
        return approved.model_copy(update={"mapping": mapping.model_copy(update={"only": only})})

    state.classes = {other: without(m) for other, m in state.classes.items() if other != name}
    state.refused_words.pop(name, None)
    state.predicates = {
        predicate: {role: without(hints) for role, hints in roles.items()}
        for predicate, roles in state.predicates.items()
    }
    state.rejected = {key: p for key, p in state.rejected.items() if name not in p.classes}
    _change_patterns(state, unrestricted)


def _write(state: ProjectState, written: edits.PatternWritten, now: Acceptance) -> None:
    key, replaced = written.pattern.key, (written.replaces or written.pattern).key
    held = state.disabled if written.replaces and replaced in state.disabled else state.approved
    earlier = held.get(replaced)
    # A pattern that was only remapped keeps its place, and the record of its acceptance.
    accepted = earlier.accepted if earlier and earlier.origin == written.origin else None
    for patterns in (state.approved, state.disabled):
        for gone in {key, replaced} - ({key} if patterns is held else set()):
            patterns.pop(gone, None)
    state.rejected.pop(key, None)
    state.answered |= {written.pattern, written.replaces or written.pattern}
    held[key] = ApprovedPattern(
        pattern=written.pattern,
        origin=written.origin,
        use="mapped" if written.mapping else "topic-only",
        mapping=written.mapping,
        tier=written.tier,
        accepted=(accepted or now).model_copy(update={"note": written.note}),
    )


def _mark(state: ProjectState, pattern: Pattern, mark: edits.PatternMark, entry: log.Entry) -> None:
    key = pattern.key
    state.answered.add(pattern)
    if mark == "remove":
        state.approved.pop(key, None)
        state.disabled.pop(key, None)
    elif mark == "enable" and key in state.disabled:
        state.approved[key] = state.disabled.pop(key)
    elif mark == "disable" and key in state.approved:
        state.disabled[key] = state.approved.pop(key)
    elif mark == "confirm" and (held := state.approved.get(key)) and held.origin == "automatic":
        accepted = held.accepted and held.accepted.model_copy(
            update={"by": entry.by, "at": entry.at}
        )
        state.approved[key] = held.model_copy(update={"origin": "reviewed", "accepted": accepted})


def _change_patterns(
    state: ProjectState, change: Callable[[ApprovedPattern], ApprovedPattern | None]
) -> None:
    for held in (state.approved, state.disabled):
        changed = [(key, old, change(old)) for key, old in held.items()]
        held.clear()
        held.update(
            (key if new is old else new.pattern.key, new) for key, old, new in changed if new
        )


def _with_roles_among(approved: ApprovedPattern, roles: set[tuple[str, str]]) -> ApprovedPattern:
    if not (old := approved.mapping):
        return approved
    assignments = old.assignments
    kept = [a for a in assignments if (a.predicate, a.role) in roles]
    if len(kept) == len(assignments) and any(name == old.predicate for name, _ in roles):
        return approved
    mapping = old.with_assignments(kept)
    return approved.model_copy(update={"mapping": mapping, "use": "mapped" if kept else "unmapped"})

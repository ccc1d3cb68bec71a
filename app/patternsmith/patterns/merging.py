"""The union of two pattern bases (Yangarber et al. 2000), with what they disagree about."""

from dataclasses import dataclass

from patternsmith.errors import UserError
from patternsmith.patterns.base import FORMAT_VERSION, ApprovedPattern, PatternBase
from patternsmith.patterns.weights import Part, Weights
from patternsmith.patterns.wording import in_words, label_of, mapping_in_words


@dataclass(frozen=True)
class Conflict:
    subject: str
    first: str
    second: str
    outcome: str


@dataclass(frozen=True)
class Merged:
    base: PatternBase
    conflicts: list[Conflict]


def merge_bases(first: PatternBase, second: PatternBase) -> Merged:
    """Classes and roles are joined. Where one pattern is used in two ways, the first's stands."""
    ours, theirs = ({a.pattern.key: a for a in base.patterns} for base in (first, second))
    classes = _joined(first.classes, second.classes)
    predicates = {
        name: _joined(first.predicates.get(name, {}), second.predicates.get(name, {}))
        for name in first.predicates | second.predicates
    }
    patterns = [approved for _, approved in sorted((theirs | ours).items())]
    base = first.model_copy(
        update={
            "format_version": FORMAT_VERSION,
            "classes": classes,
            "predicates": predicates,
            "questions": second.questions | first.questions,
            # Each part keeps its own required roles and cut-off.
            "required": {},
            "cutoff": None,
            "patterns": patterns,
            "weights": Weights(parts=[*_parts_of(first), *_parts_of(second)]),
        }
    )
    for mistake in base.mistakes():
        raise UserError(
            f"The bases cannot be merged: together, {mistake.message}. Rename it in one."
        )
    conflicts = [
        Conflict(in_words(a.pattern, classes), _use(a), _use(theirs[key]), "The first stands")
        for key, a in ours.items()
        if key in theirs and _use(a) != _use(theirs[key])
    ]
    return Merged(base, conflicts + _other_conflicts(first, second))


def _parts_of(base: PatternBase) -> list[Part]:
    """Weights were learned for one set of patterns, and would misjudge the fillers of any other."""
    figures = {a.pattern.key: (a.precision, a.support) for a in base.patterns}
    own = {name: getattr(base, name) for name in Part.model_fields} | {"patterns": figures}
    return base.weights.parts or [Part(**own)]


def _joined(first: dict[str, list[str]], second: dict[str, list[str]]) -> dict[str, list[str]]:
    return {
        name: list(dict.fromkeys([*first.get(name, []), *second.get(name, [])]))
        for name in first | second
    }


def _use(approved: ApprovedPattern) -> str:
    words = mapping_in_words(approved.mapping) if approved.mapping else approved.use
    return words + "; in relevant sentences only" * (approved.tier == "secondary")


def _other_conflicts(first: PatternBase, second: PatternBase) -> list[Conflict]:
    def extra(base: PatternBase, other: PatternBase, name: str) -> str:
        members = [label_of(m) for m in base.classes[name] if m not in other.classes[name]]
        return f"also has {', '.join(members)}" if members else "has no others"

    conflicts = [
        Conflict(
            f"The class {label_of(name)}",
            extra(first, second, name),
            extra(second, first, name),
            "It lists the members of both, and each base’s patterns go by their own",
        )
        for name in first.classes
        if name in second.classes and set(first.classes[name]) != set(second.classes[name])
    ]
    if first.parser != second.parser:
        conflicts.append(Conflict("The parser", first.parser, second.parser, "The first stands"))
    return conflicts

"""Wording that the pages and the commands share."""

from patternsmith.store.imports import ImportRow


def counted(number: int, noun: str, plural: str = "") -> str:
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def import_progress(row: ImportRow) -> str:
    if row.total is None:
        return "Counting the documents"
    done = f"{row.documents_read:,} of {counted(max(row.total, row.documents_read), 'document')}"
    if not row.seconds_left:
        return f"{done} read"
    if row.seconds_left < 90:
        return f"{done} read, about {5 * int(row.seconds_left // 5 + 1)} seconds left"
    return f"{done} read, about {round(row.seconds_left / 60)} minutes left"


def import_outcome(row: ImportRow) -> str:
    parts = [f"{counted(row.added, 'document')} added"]
    if row.already_held:
        parts.append(f"{row.already_held:,} already in the corpus")
    if row.problem_count:
        parts.append(f"{counted(row.problem_count, 'problem')} reported")
    return ", ".join(parts)

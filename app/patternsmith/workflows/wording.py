"""Wording that the pages and the commands share."""

from datetime import date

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


def day_in_words(value: str | date) -> str:
    """ "7 Mar 2017", "Mar 2017" or "2017"."""
    year, *rest = map(int, str(value).split("-"))
    month = [f"{date(2000, rest[0], 1):%b}"] if rest else []
    return " ".join([*map(str, rest[1:]), *month, str(year)])

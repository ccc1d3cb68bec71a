"""JSON and JSON Lines. People give either one the other's suffix, so the content decides."""

import json
import re
from collections.abc import Iterator
from functools import partial
from itertools import islice
from typing import Any

from patternsmith.intake.columns import is_known_name, is_text_name
from patternsmith.intake.documents import Problem, Record
from patternsmith.intake.files import File
from patternsmith.intake.limits import LimitError
from patternsmith.intake.tables.rows import Table
from patternsmith.intake.text import Lines, decode, storable_value

# Not strict, so that a raw tab or NUL inside a string is read as itself.
_DECODER = json.JSONDecoder(strict=False)
# Commas, comment lines, and the fences around JSON that was copied from a chat or a wiki.
_BETWEEN_VALUES = re.compile(r"(?:[\s,]++|(?://|#|```)[^\r\n]*+)*+")
_BLANK = re.compile(r"[\s,]*")
_HEAD_LINES = 5


def read_json(file: File) -> Iterator[Table]:
    if _has_a_record_a_line(file):
        yield Table(file.source, file.name, partial(_line_records, file))
    else:
        text = decode(file.read())
        yield Table(file.source, file.name, partial(_whole_records, text, file.source))


def _has_a_record_a_line(file: File) -> bool:
    try:
        head = [line.strip() for _, line in islice(_lines_with_values(file), _HEAD_LINES)]
    except LimitError:  # A large array is often saved as one line.
        return False
    if len(head) < 2 or head[0] == "{" or head[0].startswith("[") or head[0].endswith("["):
        return False
    return any(line.startswith("{") and line.endswith(("}", "},")) for line in head)


def _lines_with_values(file: File) -> Iterator[tuple[int, str]]:
    lines = Lines(file.stream, file.source)
    for line in lines:
        if _skip_gap(line, 0) < len(line):
            yield lines.number, line
        else:
            lines.skip(_BLANK)


def _line_records(file: File) -> Iterator[Record | Problem]:
    for number, line in _lines_with_values(file):
        source = f"{file.source}, line {number}"
        try:
            yield _record(_DECODER.decode(line.strip().removesuffix(",")), source)
        except (ValueError, RecursionError) as error:
            yield _invalid(source, error)


def _whole_records(text: str, name: str) -> Iterator[Record | Problem]:
    """The records of one JSON value, or of several in a row."""
    in_array = False
    position, line, counted = 0, 1, 0
    while (position := _skip_gap(text, position)) < len(text):
        line, counted = line + text.count("\n", counted, position), position
        source = f"{name}, line {line}"
        if text[position] in "[]" and (text[position] == "]") == in_array:
            in_array, position = not in_array, position + 1
            continue
        try:
            value, end = _DECODER.raw_decode(text, position)
            yield from [_record(value, source)] if in_array else _unwrap(value, source, name)
            position = end
        except (ValueError, RecursionError) as error:
            where = f"{name}, line {getattr(error, 'lineno', line)}"
            resume = _next_record(text, position)
            yield _invalid(
                where, error, "" if resume else " The file was not read past this record."
            )
            if not resume:
                return
            position = resume
    if in_array:
        yield Problem(f"{name}, line {line}", "The list is not closed: the file may be cut short.")


def _next_record(text: str, broken: int) -> int | None:
    """Where the next object starts on a line of its own, indented as the broken one is."""
    indent = text[text.rfind("\n", 0, broken) + 1 : broken].replace("[", " ")
    following = -1 if indent.strip() else text.find(f"\n{indent}{{", broken)
    return following + 1 or None


def _skip_gap(text: str, position: int) -> int:
    gap = _BETWEEN_VALUES.match(text, position)
    return gap.end() if gap else position


def _unwrap(value: Any, source: str, name: str) -> Iterator[Record | Problem]:
    """A lone object is a record, a wrapper such as {"articles": [...]}, or a map from ids."""
    if not isinstance(value, dict) or any(
        is_text_name(key) and isinstance(item, str) for key, item in value.items()
    ):
        yield _record(value, source)
    elif rows := _rows_of_columns(value):
        for number, row in enumerate(rows, 1):
            yield _record(row, f"{name}, row {number}")
    elif lists := [] if "id" in value else list(_lists_of_records(value)):
        for key, items in lists:
            for number, item in enumerate(items, 1):
                yield _record(item, f"{name}, item {number} of {key}")
    elif value and not any(map(is_known_name, value)) and _holds_one_kind(value):
        for key, item in value.items():
            fields = item if isinstance(item, dict) else {"text": item}
            yield _record({"id": key, **fields}, f"{name}, key {storable_value(key)}")
    else:
        yield _record(value, source)


def _rows_of_columns(value: dict[str, Any]) -> list[dict[str, Any]]:
    """The rows of a table saved column by column, as pandas does by default."""
    columns = [dict(enumerate(item)) if isinstance(item, list) else item for item in value.values()]
    if not any(map(is_text_name, value)) or not all(
        isinstance(column, dict) and column.keys() == columns[0].keys() for column in columns
    ):
        return []
    return [
        {name: column[row] for name, column in zip(value, columns, strict=True)}
        for row in columns[0]
    ]


def _lists_of_records(wrapper: dict[str, Any]) -> Iterator[tuple[str, list[Any]]]:
    for key, value in wrapper.items():
        if isinstance(value, list) and any(isinstance(item, dict) for item in value):
            yield storable_value(key), value
        elif isinstance(value, dict) and not any(map(is_text_name, value)):
            yield from _lists_of_records(value)


def _holds_one_kind(value: dict[str, Any]) -> bool:
    items = value.values()
    return all(isinstance(item, dict) for item in items) or all(
        isinstance(item, str) and " " in item for item in items
    )


def _record(value: Any, source: str) -> Record | Problem:
    if isinstance(value, str):
        value = {"text": value}
    if not isinstance(value, dict):
        return Problem(source, 'This is not an object such as {"id": "7", "text": "..."}.')
    return Record(storable_value(value), source)


def _invalid(source: str, error: Exception, consequence: str = "") -> Problem:
    if isinstance(error, json.JSONDecodeError):
        cause = f"{error.msg.removesuffix(' at')} at character {error.colno}"
    else:
        cause = "it is nested too deeply, or holds too long a number"
    return Problem(source, f"This is not valid JSON: {cause}.{consequence}")

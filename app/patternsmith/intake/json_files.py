"""JSON and JSON Lines. People give either one the other's suffix, so the content decides."""

import json
import re
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Any

from patternsmith.intake.columns import is_known_name, is_text_name
from patternsmith.intake.documents import Problem, Record
from patternsmith.intake.files import File
from patternsmith.intake.tables import Table
from patternsmith.intake.text import decode, open_lines, storable_value

# Not strict, so that a raw tab or NUL inside a string is read as itself.
_DECODER = json.JSONDecoder(strict=False)
_BETWEEN_VALUES = re.compile(r"[\s,]*")
_HEAD_LINES = 5


def read_json(file: File) -> Iterator[Table]:
    with open_lines(file.stream, file.source) as lines:
        by_line = _has_a_record_a_line(list(islice(filter(str.strip, lines), _HEAD_LINES)))
    if by_line:
        with open_lines(file.stream, file.source) as lines:
            yield Table(file.source, file.name, _line_records(lines, file.source))
    else:
        yield Table(file.source, file.name, _whole_records(decode(file.read()), file.source))


def _has_a_record_a_line(head: list[str]) -> bool:
    if len(head) < 2 or head[0].strip() == "{" or head[0].lstrip().startswith("["):
        return False
    if head[0].rstrip().endswith("["):
        return False
    return any(line.strip().startswith("{") and line.strip().endswith(("}", "},")) for line in head)


def _line_records(lines: Iterable[str], name: str) -> Iterator[Record | Problem]:
    for number, line in enumerate(lines, 1):
        if not line.strip():
            continue
        source = f"{name}, line {number}"
        try:
            yield _record(_DECODER.decode(line.strip().removesuffix(",")), source)
        except (ValueError, RecursionError) as error:
            yield _invalid(source, error)


def _whole_records(text: str, name: str) -> Iterator[Record | Problem]:
    """The records of one JSON value, or of several in a row. A broken array keeps its start."""
    in_array = text.lstrip().startswith("[")
    position = text.index("[") + 1 if in_array else 0
    line, counted = 1, 0
    while (position := _skip_gap(text, position)) < len(text):
        line, counted = line + text.count("\n", counted, position), position
        source = f"{name}, line {line}"
        if text[position] in "[]" and (text[position] == "]") == in_array:
            in_array, position = not in_array, position + 1
            continue
        try:
            value, position = _DECODER.raw_decode(text, position)
            yield from [_record(value, source)] if in_array else _unwrap(value, source, name)
        except (ValueError, RecursionError) as error:
            where = f"{name}, line {getattr(error, 'lineno', line)}"
            yield _invalid(where, error, " The file was not read past this record.")
            return
    if in_array:
        yield Problem(f"{name}, line {line}", "The list is not closed: the file may be cut short.")


def _skip_gap(text: str, position: int) -> int:
    gap = _BETWEEN_VALUES.match(text, position)
    return gap.end() if gap else position


def _unwrap(value: Any, source: str, name: str) -> Iterator[Record | Problem]:
    """A lone object is a record, a wrapper such as {"articles": [...]}, or a map from ids."""
    if not isinstance(value, dict) or any(
        is_text_name(key) and isinstance(item, str) for key, item in value.items()
    ):
        yield _record(value, source)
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

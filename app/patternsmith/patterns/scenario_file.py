"""Scenarios as TOML, and the built-in templates."""

import re
import tomllib
from importlib import resources

import tomli_w
from pydantic import ValidationError

from patternsmith.errors import UserError
from patternsmith.patterns.scenario import Mistake, Place, Scenario

TEMPLATES = resources.files("patternsmith") / "scenarios"


def read_scenario(text: str, source: str) -> Scenario:
    """Raises a UserError that gives the mistakes with their places in `source`."""
    if not text.strip():
        raise UserError(f"{source} is empty. Check that it was saved, and is the right file.")
    try:
        scenario = Scenario.model_validate(tomllib.loads(text))
        mistakes = list(scenario.mistakes())
    except tomllib.TOMLDecodeError as error:
        raise UserError(f"{source} is not valid TOML: {error}") from error
    except ValidationError as error:
        mistakes = mistakes_of(error)
    if mistakes:
        raise UserError(
            "\n".join(f"{source}{_locate(m.place, text)}: {m.message}" for m in mistakes)
        )
    return scenario


def write_scenario(scenario: Scenario) -> str:
    return tomli_w.dumps(scenario.model_dump(exclude_defaults=True))


def templates() -> dict[str, Scenario]:
    return {
        file.name.removesuffix(".toml"): read_scenario(file.read_text("utf-8"), file.name)
        for file in sorted(TEMPLATES.iterdir(), key=lambda file: file.name)
    }


def mistakes_of(error: ValidationError) -> list[Mistake]:
    return [
        Mistake(
            tuple(part for part in item["loc"] if part != "[key]"),
            "this key is not known: check its spelling"
            if item["type"] == "extra_forbidden"
            else item["msg"].removeprefix("Value error, "),
        )
        for item in error.errors()
    ]


def name_place(place: Place) -> str:
    """("seeds", 0, "verb") as "seeds #1.verb"."""
    return "".join(f" #{p + 1}" if isinstance(p, int) else f".{p}" for p in place).lstrip(".")


def _locate(place: Place, text: str) -> str:
    """The place with the line of its deepest key that can be found; tomllib keeps no positions."""
    position, found = 0, None
    for part in place:
        if isinstance(part, int):
            starts = re.compile(r"\[\[").finditer(text, position)
            found = next((start for number, start in enumerate(starts) if number == part), found)
        else:
            key = re.compile(rf"""(?<![\w-]){re.escape(part)}["']?\s*[=.\]]""")
            found = key.search(text, position) or found
        position = text.rfind("\n", 0, found.start()) + 1 if found else 0
    line = text.count("\n", 0, position) + 1
    return f"{f', line {line}' if found else ''}, {name_place(place)}"

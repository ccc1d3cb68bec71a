"""A small generated corpus, in which appointments and departures share their documents."""

import json
import random

FIRST_NAMES = ["Maria", "John", "Susan", "David", "Laura", "Peter", "Helen", "Robert"]
SURNAMES = ["Johnson", "Miller", "Garcia", "Wilson", "Taylor", "Anderson", "Clark", "Lewis"]
FIRMS = ["Norvex", "Altria", "Belmont", "Corvus", "Delta", "Everton", "Fulton", "Granite", "Halden"]
TOWNS = ["Boston", "Chicago", "Denver", "Houston", "Seattle", "Atlanta", "Dallas", "Miami"]
SEEDED = ["{firm} appointed {person} as president.", "{other} resigned as chairman."]
UNSEEDED = [
    "{firm} hired {person} as director.",
    "{person} succeeds {other}.",
    "{other} left {firm}.",
    "{person} joined {firm}.",
    "{firm} fired {other}.",
]
BACKGROUND = [
    "Rain flooded {number} homes in {town}.",
    "Farmers near {town} harvested {number} fields.",
    "A museum in {town} opened {number} rooms.",
    "Runners crossed {number} bridges in {town}.",
    "Crews repaired {number} roads in {town}.",
]
DOCUMENTS = 160


def stories(count=DOCUMENTS, start=0):
    """Records with id, text and relevant. A story depends on its number alone."""
    return [_story(number) for number in range(start, start + count)]


def _story(number):
    draw = random.Random(number)
    person, other = (f"{draw.choice(FIRST_NAMES)} {name}" for name in draw.sample(SURNAMES, 2))
    words = {
        "firm": f"{draw.choice(FIRMS)} Corp",
        "person": person,
        "other": other,
        "town": draw.choice(TOWNS),
        "number": number + 2,
    }
    turn, relevant = number // 8, number % 8 == 0
    if relevant:
        sentences = [UNSEEDED[(turn + shift) % len(UNSEEDED)] for shift in (0, 1)]
        sentences += [SEEDED[turn % 2]] if turn % 4 != 3 else []
    else:
        sentences = draw.sample(BACKGROUND, 2)
    text = " ".join(sentences).format(**words)
    return {"id": f"story-{number}", "text": text, "relevant": relevant}


def write_records(path, records):
    path.write_text("".join(json.dumps(record) + "\n" for record in records), encoding="utf-8")
    return path

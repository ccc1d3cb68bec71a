"""How long grouping events into incidents takes, and how well it finds those that were planted.

The events are made up: arrests over three years in 400 towns, each reported one to twenty times.
A report may lack the date or the town, shorten or respell the name, or give no name at all. Names
are drawn from Faker's American lists by their real frequency, so namesakes are common. Half of a
report's keywords come from its incident's eight, and all words are drawn by Zipf's law.
"""

import argparse
import random
import time
from collections import Counter
from datetime import date, timedelta
from itertools import accumulate, count, islice
from math import comb

from faker.providers.person.en_US import Provider as Names

from patternsmith.extraction.events import Citation, Event, Filler
from patternsmith.extraction.incidents.incident import incidents_in
from patternsmith.patterns.frames import ORG, PERSON
from patternsmith.patterns.scenario import Definitions
from patternsmith.patterns.values import When, Where

DEFINITIONS = Definitions(
    predicates={"arrest": {"suspect": [PERSON], "authority": [ORG]}},
    required={"arrest": ["suspect"]},
)
TOWNS = [Where(f"Town {n}", None, "US", 25 + n // 20, -120 + n % 20, "", 0, 0) for n in range(400)]
FORCES = ["FBI", "Homeland Security", "State Police"]
WORDS = [f"word {rank}" for rank in range(5000)]
WORD_WEIGHTS = list(accumulate(1 / (rank + 5) for rank in range(len(WORDS))))


def reports_of(draw, incident):
    first, last = (
        draw.choices(list(names), list(names.values()))[0]
        for names in (Names.first_names, Names.last_names)
    )
    day, force = date(2015, 1, 1) + timedelta(draw.randrange(3 * 365)), draw.choice(FORCES)
    town = TOWNS[int(len(TOWNS) * draw.random() ** 3)]
    forms = [f"{first} {last}", f"{first[0]}. {last}", last, f"{first} {last}{last[-1]}", "a man"]
    topic = draw.choices(WORDS, cum_weights=WORD_WEIGHTS, k=8)
    for number in range(min(int(draw.paretovariate(1.3)), 20)):
        [name] = draw.choices(forms, [80, 3, 7, 3, 7])
        fillers = [Filler("suspect", name, 0, 1, 0.9, "", name_class=name != "a man" and PERSON)]
        if draw.random() < 0.3:
            fillers.append(Filler("authority", force, 0, 1, 0.9, "", name_class=ORG))
        event = Event(f"{incident} {number}", "arrest", "", 0.9, f"{name} was held.", 0, fillers)
        event.when = When(str(day), str(day), 0, 0) if draw.random() < 0.7 else None
        event.where = town if draw.random() < 0.6 else None
        event.source = Citation(published=day + timedelta(int(draw.expovariate(0.5))))
        own = draw.choices(WORDS, cum_weights=WORD_WEIGHTS, k=6)
        event.keywords = list(dict.fromkeys(draw.sample([*draw.sample(topic, 6), *own], 12)))
        yield event


def pairs_in(groups):
    return sum(comb(size, 2) for size in Counter(groups).values())


def measure(size):
    draw = random.Random(size)
    events = list(islice((event for n in count() for event in reports_of(draw, n)), size))
    draw.shuffle(events)
    start = time.process_time()
    incidents = incidents_in(events, DEFINITIONS)
    seconds = time.process_time() - start
    found = [(n, event.doc.split()[0]) for n, row in enumerate(incidents) for event in row.events]
    right = pairs_in(found)
    precision, recall = (right / pairs_in(pair[side] for pair in found) for side in (0, 1))
    print(f"| {size:,} | {len(incidents):,} | {seconds:.1f} | {precision:.1%} | {recall:.1%} |")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--events", type=int, nargs="+", default=[10_000, 100_000])
    print("| Events | Incidents | CPU seconds | Joined pairs that are right | True pairs joined |")
    print("|--:|--:|--:|--:|--:|")
    for size in parser.parse_args().events:
        measure(size)


if __name__ == "__main__":
    main()

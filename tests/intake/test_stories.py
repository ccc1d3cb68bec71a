import subprocess
import sys
import textwrap

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from patternsmith.intake.stories import fingerprint, group_stories

TEMPLATE = (
    "{company} said on Monday that its board had named {person} as chief executive, ending a "
    "search that lasted most of the year. The company has lost ground to its rivals since the "
    "spring, and its shares have fallen by a third. A spokesman said that the change would take "
    "effect at the start of next month."
)
BODY = TEMPLATE.format(company="Norvex", person="Ana Ruiz")
LAST = " Analysts at Tarn Bank welcomed the news."
STORY = f"Norvex picks a chief\n\nOSLO, May 3 (Wire) - {BODY}{LAST}"
COPIES = {
    "exact": STORY,
    "dateline": STORY.replace("OSLO, May 3 (Wire) -", "NEW YORK (Agency) --"),
    "headline": STORY.replace("Norvex picks a chief", "Ruiz Takes The Helm"),
    "wrapping": textwrap.fill(BODY + LAST, 50),
    "trimmed": STORY.removesuffix(LAST),
    "capitals": STORY.upper(),
    "edited": STORY.replace("A spokesman said", "A spokesman added"),
    "all at once": f"New Boss Found\n\nLima (Press) — {textwrap.fill(BODY)} (Editing by Li Wu)",
}
DIVIDEND = (
    "{} SETS PAYOUT\n  Qtly div 10 cts vs 10 cts prior\n    Pay April 15\n    Record March 30"
)
DIFFERENT = {
    "names": (BODY, TEMPLATE.format(company="Zedco", person="Ben Osei")),
    "one name": (BODY, TEMPLATE.format(company="Zedco", person="Ana Ruiz")),
    "wrapped": (textwrap.fill(BODY), textwrap.fill(BODY.replace("Norvex", "Zedco"))),
    "capitals": (BODY.upper(), BODY.replace("Norvex", "Zedco").upper()),
    "figures": (f"{BODY} Pay is 1.5 mln.", f"{BODY} Pay is 2.5 mln."),
    "table": (DIVIDEND.format("NORVEX INC"), DIVIDEND.format("ZEDCO INC")),
    "flash": ("NORVEX CUTS RATES - DEALERS", "ZEDCO BUYS GOLD - DEALERS"),
    "short": ("Ana Ruiz quit.", "Ben Osei quit."),
    "no words": ("???", "!!!"),
}


def stories(texts):
    return group_stories([fingerprint(text) for text in texts]).tolist()


@pytest.mark.parametrize("change", COPIES)
def test_a_copy_joins_its_story(change):
    assert stories(["Rain fell on the coast.", STORY, COPIES[change]]) == [0, 1, 1]


@pytest.mark.parametrize("difference", DIFFERENT)
def test_stories_written_to_one_template_stay_apart(difference):
    assert stories(DIFFERENT[difference]) == [0, 1]


def test_a_copy_is_found_among_many_stories_of_its_template():
    texts = [TEMPLATE.format(company=f"Fund {n}", person=f"Agent {n + 500}") for n in range(200)]
    copies = [f"LIMA (Wire) - {text}{LAST}" for text in texts]
    assert stories(texts + copies) == [*range(200)] * 2


def test_no_documents_are_no_stories():
    assert stories([]) == []


POOL = [*COPIES.values(), *(text for pair in DIFFERENT.values() for text in pair), ""]


@settings(derandomize=True, database=None, deadline=None, max_examples=40)
@given(st.lists(st.sampled_from(POOL), max_size=12), st.integers(0, 12))
def test_appending_documents_changes_no_earlier_story(texts, length):
    first = stories(texts)
    assert stories(texts[:length]) == first[:length]
    assert all(leader <= n and first[leader] == leader for n, leader in enumerate(first))
    assert all(first[n] == first[texts.index(text)] for n, text in enumerate(texts))


def test_another_process_gives_the_same_fingerprint():
    code = f"from patternsmith.intake.stories import *; print(fingerprint({STORY!r}).hex())"
    printed = subprocess.check_output([sys.executable, "-c", code], text=True)
    assert printed.strip() == fingerprint(STORY).hex()

"""Leave out a page's pointers to other stories, whose events are not this document's.

Libraries that pick out a page's main text also drop short paragraphs and whole short pages.
Here a paragraph goes only on the evidence of its links.
"""

import re
from collections import Counter
from collections.abc import Sequence

from patternsmith.intake.prose.rendering import Paragraph

# A link around more than this is one that was never closed.
_LONGEST_TEASER = 400
# What may stand beside the link in a teaser: "Read more:", "2 hours ago", a bullet.
_MOST_WORDS_BESIDE = 3
_ENDS_A_SENTENCE = re.compile(r"""[.!]["'”’)]*\Z""")
_LEAD_IN = re.compile(r"(?:read|see|related|also|more|watch|recommended)\b[\w ]{0,20}:", re.I)


def without_teasers(paragraphs: Sequence[Paragraph]) -> list[Paragraph]:
    linked: Counter[str] = Counter()
    for address, text in {link for paragraph in paragraphs for link in paragraph.links}:
        linked[address] += len(text)
    is_teaser = [_is_teaser(paragraph, linked) for paragraph in paragraphs]
    boxes = _boxes_of_teasers(paragraphs, is_teaser)
    kept: list[Paragraph] = []
    leads_to_teasers = False
    for paragraph, teaser in zip(reversed(paragraphs), reversed(is_teaser), strict=True):
        heads_teasers = leads_to_teasers and paragraph.heading_level > 1
        leads_to_teasers = teaser or heads_teasers or paragraph.side_box in boxes
        if not leads_to_teasers:
            kept.append(paragraph)
    return kept[::-1] or list(paragraphs)


def _boxes_of_teasers(paragraphs: Sequence[Paragraph], is_teaser: Sequence[bool]) -> set[int]:
    """The side boxes whose summaries go with their links.

    A class such as "with-sidebar" marks the article itself, which has far more text to a link.
    """
    teasers: Counter[int] = Counter()
    sizes: Counter[int] = Counter()
    for paragraph, teaser in zip(paragraphs, is_teaser, strict=True):
        teasers[paragraph.side_box] += teaser
        sizes[paragraph.side_box] += 0 if teaser else len(paragraph.text)
    main = {0, *(p.side_box for p in paragraphs if p.heading_level == 1)}
    if not sizes[0] or max(sizes.values()) > _LONGEST_TEASER:
        main.update(box for box, _ in sizes.most_common(1))
    return {box for box in sizes.keys() - main if sizes[box] < teasers[box] * _LONGEST_TEASER}


def _is_teaser(paragraph: Paragraph, linked: Counter[str]) -> bool:
    if not paragraph.links or paragraph.heading_level == 1:
        return False
    if any(linked[address] > _LONGEST_TEASER for address, _ in paragraph.links):
        return False
    words = len(re.findall(r"\w+", paragraph.text))
    in_links = [len(re.findall(r"\w+", text)) for _, text in paragraph.links]
    beside = words - sum(in_links)
    if _LEAD_IN.match(paragraph.text) and beside <= 2 * _MOST_WORDS_BESIDE:
        return True
    if _ENDS_A_SENTENCE.search(paragraph.text) and (beside or paragraph.is_prose):
        return False
    # In "<a>Norvex Corp</a> buys <a>Tamber Inc</a>" the links are names, not headlines.
    return not beside or (beside <= _MOST_WORDS_BESIDE and max(in_links) > _MOST_WORDS_BESIDE + 1)

"""Run the spaCy pipeline over one text: blocks, cleaning, capitals, then tags, arcs and names."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from patternsmith.language.batches import batched_by_size
from patternsmith.language.network.running import annotate
from patternsmith.language.syntax.tokens import Tokens
from patternsmith.language.text import capitals
from patternsmith.language.text.abbreviations import false_sentence_starts
from patternsmith.language.text.cleaning import Passage, clean
from patternsmith.language.text.layout import find_blocks
from patternsmith.language.text.lexicon import Lexicon

if TYPE_CHECKING:
    from spacy.language import Language
    from spacy.tokens import Doc

# Small batches stay in the processor's cache.
_BATCH_CHARACTERS = 5000


def analyse(text: str, nlp: "Language", lexicon: Lexicon) -> Tokens:
    """Each text is batched alone, so that not even rounding depends on its neighbours."""
    passages = [clean(text, block, lexicon) for block in find_blocks(text, lexicon)]
    passages = [passage for passage in passages if passage.text.strip()]
    recased = _restore_capitals(text, passages, nlp, lexicon)
    tokens = Tokens(text)
    for i, doc in enumerate(_pipe(nlp, [passage.text for passage in passages])):
        tokens.add(doc, passages[i].origin, recased=i in recased)
    return tokens


def _restore_capitals(
    text: str, passages: list[Passage], nlp: "Language", lexicon: Lexicon
) -> set[int]:
    """Respell the capitalised passages, and say which they were."""
    stretches = {
        i: found
        for i, passage in enumerate(passages)
        if (found := capitals.capitalised_stretches(passage.text, lexicon))
    }
    if not stretches:
        return set()
    ordinary = [passage.text for i, passage in enumerate(passages) if i not in stretches]
    spellings = capitals.usual_spellings(ordinary, text)
    names = [] if ordinary else capitals.spelled_out_names(text)
    guesses = [
        capitals.first_guess(passages[i].text, found, spellings, names, lexicon)
        for i, found in stretches.items()
    ]
    # The story below a headline spells its names, which saves the tagger's pass.
    if not (ordinary and stretches.keys() == {0} and len(guesses[0]) < capitals.LONGEST_HEADLINE):
        tagged = _pipe(nlp, guesses, parse=False)
        guesses = capitals.second_guess(guesses, list(stretches.values()), tagged, spellings)
    for (i, found), guess in zip(stretches.items(), guesses, strict=True):
        passages[i].text = capitals.start_sentences(guess, found)
    return set(stretches)


def _pipe(nlp: "Language", texts: Sequence[str], *, parse: bool = True) -> Iterator["Doc"]:
    for batch in batched_by_size(texts, len, _BATCH_CHARACTERS):
        yield from annotate(nlp, [_tokenise(nlp, text) for text in batch], parse=parse)


def _tokenise(nlp: "Language", text: str) -> "Doc":
    doc = nlp.make_doc(text)
    for start in false_sentence_starts(text):
        if word := doc.char_span(start, start + 1, alignment_mode="expand"):
            word[0].is_sent_start = False
    return doc

"""Text to sentences, phrases and frames."""

import threading
from collections import Counter
from collections.abc import Sequence
from contextlib import AbstractContextManager, nullcontext
from functools import cache
from typing import TYPE_CHECKING

from threadpoolctl import ThreadpoolController

from patternsmith.language.entities.linking import find_mentions
from patternsmith.language.entities.name_classes import Name
from patternsmith.language.entities.names import find_names
from patternsmith.language.entities.pairs import split_pairs
from patternsmith.language.frames.factuality import Factuality
from patternsmith.language.frames.fillers import Fillers
from patternsmith.language.frames.nouns import noun_frames
from patternsmith.language.frames.occurrences import split_occurrences
from patternsmith.language.frames.reach import add_names_within
from patternsmith.language.frames.subjects import Subjects
from patternsmith.language.frames.support import lend_subjects
from patternsmith.language.frames.verbs import VerbFrames
from patternsmith.language.pipeline import DEFAULT_PARSER, load_pipeline
from patternsmith.language.syntax.analysis import analyse
from patternsmith.language.syntax.gapping import Gap
from patternsmith.language.syntax.repairs import fuse, repair
from patternsmith.language.syntax.tokens import Tokens
from patternsmith.language.text.cleaning import find_asides
from patternsmith.language.text.lexicon import Lexicon, load_lexicon
from patternsmith.language.values.amounts import find_amounts
from patternsmith.patterns.frames import Frame, Parse

if TYPE_CHECKING:
    from spacy.language import Language
    from spacy.tokens import Doc

REMEMBERED_CHARACTERS = 2_000_000
_ONE_ZONE_AT_A_TIME = threading.Lock()
_characters_parsed: Counter["Language"] = Counter()


def parse_texts(texts: Sequence[str], parser: str = DEFAULT_PARSER) -> list[Parse]:
    """Parse in this process. A text's parse does not depend on the others."""
    nlp, lexicon = load_pipeline(parser), load_lexicon(parser)
    with _ONE_ZONE_AT_A_TIME, _bounded_memory(nlp, texts), _one_blas_thread():
        return [build_parse(analyse(text, nlp, lexicon), lexicon) for text in texts]


def _bounded_memory(nlp: "Language", texts: Sequence[str]) -> AbstractContextManager[object]:
    """A zone forgets the words that texts bring, so that memory does not grow with the corpus.

    It also stops the tokeniser from learning, so a process's first texts are parsed outside one.
    """
    _characters_parsed[nlp] += sum(map(len, texts))
    return nlp.memory_zone() if _characters_parsed[nlp] > REMEMBERED_CHARACTERS else nullcontext()


def _one_blas_thread() -> AbstractContextManager[object]:
    """More threads only slow these small products down, and could change their rounding."""
    limit: AbstractContextManager[object] = _thread_pools().limit(limits=1)
    return limit


@cache
def _thread_pools() -> ThreadpoolController:
    return ThreadpoolController()


def parse_doc(doc: "Doc", parser: str = DEFAULT_PARSER) -> Parse:
    """The frames of a Doc as another pipeline parsed it; `parser` lends only its word lists."""
    text = doc.text
    tokens = Tokens(text)
    tokens.add(doc, range(len(text)), asides=[match.span() for match in find_asides(text)])
    return build_parse(tokens, load_lexicon(parser))


def build_parse(t: Tokens, lexicon: Lexicon) -> Parse:
    t.link()
    names = _fused_names(t, lexicon)
    gaps = repair(t, names, lexicon)
    mentions = find_mentions(t, names, lexicon)
    fillers = Fillers(t, mentions.phrases, mentions.place, mentions.described)
    frames = _frames(t, fillers, gaps, lexicon)
    sentences = [(t.start[first], t.end[after - 1]) for first, after in t.sentences]
    parse = Parse(sentences, mentions.phrases, frames)
    split_pairs(parse, mentions.pairs)
    add_names_within(parse)
    return parse


def _frames(t: Tokens, fillers: Fillers, gaps: list[Gap], lexicon: Lexicon) -> list[Frame]:
    subjects = Subjects(t, fillers, lexicon)
    factuality = Factuality(t, subjects)
    verbs = list(VerbFrames(t, fillers, subjects, factuality))
    nouns = list(noun_frames(t, fillers, factuality))
    lend_subjects(verbs, nouns)
    frames = sorted(verbs + nouns, key=lambda frame: frame.start)
    return split_occurrences(t, fillers, frames, gaps)


def _fused_names(t: Tokens, lexicon: Lexicon) -> dict[int, Name]:
    """Names and amounts in the order of the text, by the token that stands for each."""
    amounts = find_amounts(t)
    taken = {i for amount in amounts for i in range(amount.first, amount.after)}
    names = [n for n in find_names(t, lexicon) if taken.isdisjoint(range(n.first, n.after))]
    return {fuse(t, name): name for name in sorted(names + amounts, key=lambda name: name.first)}

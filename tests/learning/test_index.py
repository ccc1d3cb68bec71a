import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st

from handmade import corpus_of
from patternsmith.index.corpus_index import CorpusIndex
from patternsmith.index.segment import encode_segment
from patternsmith.learning.exdisco.pairs import class_pairs, word_pairs
from patternsmith.patterns.lexicon import Lexicon
from reference_matcher import Matcher
from strategies import CLASSES, corpora, patterns

LEXICON = Lexicon(CLASSES)
quickly = settings(derandomize=True, max_examples=40, deadline=None)


@quickly
@given(corpora, st.lists(patterns, min_size=5, max_size=10))
def test_the_index_and_the_matcher_find_the_same_frames_and_fillers(documents, some_patterns):
    index = corpus_of(documents).index
    for pattern in some_patterns:
        frames, fills = [], set()
        for position, document in enumerate(documents):
            numbers = {id(frame): n for n, frame in enumerate(document.parse.frames)}
            for match in Matcher([pattern], LEXICON).matches(document.parse):
                frames.append(index.first_frame[position] + numbers[id(match.frame)])
                fills |= {
                    (frames[-1], slot, index.first_phrase[position] + filler)
                    for slot, fillers in match.slots.items()
                    for filler in fillers
                }
        hits = index.match(pattern, LEXICON)
        assert hits.frames.tolist() == frames
        assert fills == {
            (index.fill_frame[f], index.vocabulary[index.fill_slot[f]], index.fill_phrase[f])
            for f in hits.fills
        }


@quickly
@given(corpora)
def test_exdisco_counts_the_documents_that_its_candidates_match(documents):
    index = corpus_of(documents).index
    blocks = word_pairs(index)
    for name in CLASSES:
        blocks += class_pairs(index, name, LEXICON.members(name))
    for block in blocks:
        for row in range(block.matches.shape[0]):
            hits = index.match(block.pattern(row, index), LEXICON)
            assert sorted(block.matches[[row]].indices) == hits.stories.tolist()


@quickly
@given(corpora, st.integers(0, 4))
def test_the_index_is_the_same_wherever_the_batches_were_cut(documents, cut):
    whole = corpus_of(documents).index
    segments = [encode_segment(documents[:cut]), encode_segment(documents[cut:])]
    joined = CorpusIndex(segments, whole.ids, whole.story)
    assert joined.vocabulary == whole.vocabulary
    assert (joined.sentence_words != whole.sentence_words).nnz == 0
    for name, column in vars(whole).items():
        if isinstance(column, np.ndarray):
            assert np.array_equal(column, getattr(joined, name)), name

"""The rules must cope with any tree, since the parser makes odd ones of odd text."""

import random
from pathlib import Path

import pytest

from patternsmith.language.parsing import build_parse
from patternsmith.language.pipeline import load_pipeline
from patternsmith.language.syntax.analysis import analyse
from patternsmith.language.text.lexicon import load_lexicon


def spoil(tokens, chance):
    """Give some tokens another token's tag and relation, and another head."""
    tokens.link()
    for first, after in tokens.sentences:
        for i in range(first, after):
            other = chance.randrange(first, after)
            if tokens.head[i] != i and other != i and chance.random() < 0.2:
                tokens.attach(i, other, chance.choice([d for d in tokens.dep if d != "ROOT"]))
                tokens.tag[i] = chance.choice((tokens.tag[i], chance.choice(tokens.tag)))


@pytest.mark.parametrize("seed", range(3))
def test_a_wrong_tree_still_gives_sound_frames(seed):
    chance = random.Random(seed)
    lines = Path(__file__).with_name("slots.txt").read_text(encoding="utf-8").splitlines()
    for line in chance.sample(lines, 40):
        text = line.split(" => ")[0]
        tokens = analyse(text, load_pipeline(), load_lexicon())
        spoil(tokens, chance)
        parse = build_parse(tokens, load_lexicon())
        for frame in parse.frames:
            assert all(frame.slots.values())
            for places in frame.slots.values():
                assert len(set(places)) == len(places)
                fillers = [parse.phrases[place] for place in places]
                assert all(0 <= filler.start < filler.end <= len(text) for filler in fillers)


def test_a_long_chain_of_verbs_is_read(read):
    frames = read("Ruiz denied that she " + " and ".join(["ran"] * 600) + ".").parse.frames
    assert len(frames) > 100

"""Tag, parse and find the names of passages, by the quickest way that a pipeline allows."""

from functools import cache
from typing import TYPE_CHECKING, Any

import numpy as np

from patternsmith.language.network.encoder import Encoder
from patternsmith.language.network.recogniser import Recogniser

if TYPE_CHECKING:
    from spacy.language import Language
    from spacy.tokens import Doc

_TOK2VEC = {
    "@architectures": "spacy.Tok2Vec.v2",
    "embed": {"@architectures": "spacy.MultiHashEmbed.v2"},
    "encode": {"@architectures": "spacy.MaxoutWindowEncoder.v2", "window_size": 1},
}
# What the encoder and the recogniser take for granted, as en_core_web_sm, md and lg have it.
_STANDARD = {
    "tok2vec": {"factory": "tok2vec", "model": _TOK2VEC},
    "tagger": {"factory": "tagger"},
    "parser": {"factory": "parser"},
    "ner": {
        "factory": "ner",
        "model": {
            "@architectures": "spacy.TransitionBasedParser.v2",
            "extra_state_tokens": False,
            "maxout_pieces": 2,
            "use_upper": True,
            "tok2vec": _TOK2VEC,
        },
    },
}


def annotate(nlp: "Language", docs: list["Doc"], *, parse: bool = True) -> list["Doc"]:
    """The docs that `nlp.pipe` gives, but for rounding. No doc may be empty."""
    networks = _networks(nlp)
    if networks is None:
        # The parser cuts each batch in four.
        return list(nlp.pipe(docs, batch_size=4 * len(docs), disable=[] if parse else ["parser"]))
    encode, recognise = networks
    tensors = np.split(encode(docs), np.cumsum([len(doc) for doc in docs[:-1]], dtype=int))
    for doc, tensor in zip(docs, tensors, strict=True):
        doc.tensor = tensor  # type: ignore[assignment]
    for name in ("tagger", "parser") if parse else ("tagger",):
        component: Any = nlp.get_pipe(name)
        component.set_annotations(docs, component.predict(docs))
    recognise(docs)
    return docs


@cache
def _networks(nlp: "Language") -> tuple[Encoder, Recogniser] | None:
    """None for a pipeline with other components or architectures, which spaCy then runs."""
    if nlp.pipe_names != list(_STANDARD) or not _holds(nlp.config["components"], _STANDARD):
        return None
    tok2vec: Any = nlp.get_pipe("tok2vec")
    ner: Any = nlp.get_pipe("ner")
    vectors = nlp.vocab.vectors
    is_by_spelling = vectors.mode == "default" and nlp.vocab.strings[vectors.attr] == "ORTH"
    if ner.model.attrs["unseen_classes"] or not is_by_spelling:
        return None
    return Encoder(tok2vec.model, nlp.vocab), Recogniser(ner)


def _holds(config: Any, wanted: Any) -> bool:
    if not isinstance(wanted, dict):
        return bool(config == wanted)
    return isinstance(config, dict) and all(_holds(config.get(k), v) for k, v in wanted.items())

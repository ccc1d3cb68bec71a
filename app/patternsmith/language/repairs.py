"""Mend the parser's commonest mistakes in the tree before any rule reads it."""

from patternsmith.language.names import Name
from patternsmith.language.tokens import Tokens

# The relation of a name's other tokens to the one that stands for it.
PART = "part"
_MODIFIER_DEPS = frozenset(("compound", "amod", "nmod", "nummod", "punct", "quantmod", "det"))


def fuse(t: Tokens, name: Name) -> int:
    """Make a name or an amount one noun in the tree, and return the token that stands for it."""
    first, after = name.first, name.after
    head, dep = t.head, t.dep
    tops = [i for i in range(first, after) if not first <= head[i] < after or head[i] == i]
    root = tops[0]
    if len(tops) > 1:
        root = min(tops, key=lambda i: (t.depth(i), dep[i] in _MODIFIER_DEPS, -i))
    for i in range(first, after):
        if i != root:
            t.attach(i, root, PART)
    for i in range(first, after):
        if i != root and t.children[i]:
            for child in t.children[i].copy():
                t.attach(child, root, dep[child])
        t.tag[i] = "NNPS" if t.tag[i] == "NNPS" else "NNP"
    return root


def repair(t: Tokens, names: dict[int, Name]) -> None:
    for i, dep in enumerate(t.dep):
        # "agreed to buy and sell": nothing to mend yet.
        if dep == "dative" and t.tag[i] == "IN":
            t.dep[i] = "prep"

"""Lists of words as they are written in the source, and the one that most modules need."""


def word_set(words: str) -> frozenset[str]:
    return frozenset(words.split())


FUNCTION_WORDS = word_set(
    """a an the this that these those some any no every each all both either neither such
    another i me my we us our you your he him his she her it its they them their who whom whose
    which what myself himself herself itself ourselves themselves someone anyone everyone nobody
    something anything everything nothing others when where why how whether whereas whenever
    wherever and or but nor if because although though while unless until since as than so of in
    on at by for from to with without within into onto upon over under about above below against
    among amongst amid between through throughout during before after toward towards across
    along around behind beside besides beyond despite near per via versus vs am is are was were
    be been being has have had do does did not cannot will would shall should can could may
    might must there here else anybody somebody everybody"""
)

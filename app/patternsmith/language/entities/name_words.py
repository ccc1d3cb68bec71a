"""Words that mark where a name ends and what kind it is. In lower case, without full stops."""

from patternsmith.language.text.word_lists import word_set

LEGAL_FORMS = word_set(
    """inc incorporated corp corporation co cos company ltd limited plc llc llp lp ag sa nv bv
    ab gmbh kgaa kg spa srl sarl pty pte bhd berhad oy oyj asa a/s kk se ltda cie"""
)
# Ordinary words too, or parts of other names, so they count only after a name and with a capital.
WEAK_LEGAL_FORMS = frozenset(("company", "limited", "incorporated", "corporation", "spa", "se"))
PERSON_SUFFIXES = frozenset(("jr", "sr", "ii", "iii", "iv"))
HONORIFICS = word_set(
    """mr mrs ms miss mister dr prof professor sir dame lord lady rev reverend father monsignor
    msgr gen col colonel lt lieutenant capt captain maj sgt sergeant adm admiral cmdr sen
    senator rep gov sheikh cpl pvt pfc spc det insp supt ofc"""
)
ORG_WORDS = LEGAL_FORMS | word_set(
    """group holdings holding industries enterprises partners partnership associates systems
    technologies laboratories resources services products communications airlines airways bank
    bancorp trust fund association organization organisation federation confederation union
    league alliance coalition party council committee commission board agency authority
    administration bureau department ministry institute university college foundation society
    club congress parliament senate assembly court army navy forces police guard brigade
    battalion"""
)
PLACE_WORDS = word_set(
    """city county province district region state island islands river lake valley mountains
    street avenue road square bay coast"""
)
# Lower-case words inside a name: "Banco de la Nacion", "Ludwig van Beethoven".
NAME_PARTICLES = word_set(
    "de del della di du des da do dos la las los le van von und et der den y e el al ul wal bin"
)
NAME_LINKS = NAME_PARTICLES | word_set("of for and the in on against &")
MONTHS_AND_DAYS = word_set(
    """january february march april may june july august september october november december jan
    feb mar apr jun jul aug sep sept oct nov dec monday tuesday wednesday thursday friday
    saturday sunday gmt utc"""
)
UNITS_OF_TIME = word_set(
    "second minute hour day night week weekend fortnight month quarter year decade century"
)
# Organisations that are no companies, and are often named after the body that they belong to.
PUBLIC_BODIES = word_set(
    """party council committee subcommittee commission board agency authority administration bureau
    department ministry office institute university college school center centre foundation
    congress parliament senate house assembly court army navy force forces police guard brigade
    battalion government embassy union nations organization organisation association federation
    league program programme project campaign news times post press"""
)
COMPANY_WORDS = ORG_WORDS - PUBLIC_BODIES
# "the bank" may be a name that holds the word, or that the word has described.
KINDS_OF_ORG = word_set(
    """bank airline agency ministry department committee commission council university party court
    group union charity club insurer retailer maker carmaker automaker lender regulator"""
)
# What a text calls an organisation that it has already named.
ORG_NOUNS = frozenset(("company", "firm", "corporation", "conglomerate"))
# "its Noblee unit" and "the Noblee group" are Noblee.
ORG_PARTS = frozenset(("unit", "subsidiary", "division", "affiliate", "arm"))
# What follows "and" inside a company's name.
TRADES = word_set(
    """gas oil electric power light trust loan mining steel iron chemical chemicals engineering
    development supply manufacturing telegraph telephone casualty insurance investment paper
    research exploration shipping trading services minerals petroleum"""
)

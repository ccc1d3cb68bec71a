"""Words for people, and what they show of someone's gender, age and part in a story."""

import re
from functools import lru_cache

from patternsmith.language.text.word_lists import word_set

MALE, FEMALE = "male", "female"

# Titles that say nothing of what someone does.
COURTESY_TITLES = word_set(
    "mr mister mrs ms miss mx sir dame madam madame mme herr frau senor senora lady lord"
)
# With a capital, these make a name of any word that follows: "President Trump", "Mayor Price".
OFFICES = word_set(
    "president premier minister chancellor governor mayor sheriff detective coach taoiseach"
)
# A "chairman" may be a woman.
_MALE_NOUNS = word_set(
    """mr mister sir herr lord king prince duke emperor sheikh pope monsignor bishop archbishop
    cardinal priest monk imam ayatollah man boy gentleman guy father dad son brother husband uncle
    nephew grandfather grandson stepfather stepson boyfriend widower fiance groom spokesman
    businessman congressman policeman gunman schoolboy serviceman salesman fisherman councilman
    assemblyman statesman frontman"""
)
_FEMALE_NOUNS = word_set(
    """mrs ms miss dame madam madame mme frau senora lady queen princess duchess baroness empress
    nun woman girl mother mom mum daughter sister wife aunt niece grandmother granddaughter
    stepmother stepdaughter girlfriend widow fiancee bride actress waitress heiress hostess
    schoolgirl housewife"""
)
RELATIVES = word_set(
    """father dad mother mom mum parent son daughter child brother sister sibling twin husband wife
    spouse uncle aunt nephew niece cousin grandfather grandmother grandson granddaughter stepfather
    stepmother stepson stepdaughter widow widower boyfriend girlfriend fiance fiancee relative"""
)
INFANTS = word_set("baby infant toddler newborn")
CHILDREN = INFANTS | word_set("child boy girl schoolboy schoolgirl")
# Posts are held in an organisation, and may name their field: "head of research".
POSTS = word_set(
    """chairman chairwoman chairperson chair president secretary undersecretary minister director
    head chief executive officer manager ceo cfo coo cto cio vp treasurer controller comptroller
    counsel commissioner governor chancellor dean provost rector principal professor lecturer
    editor publisher superintendent inspector administrator coordinator supervisor leader speaker
    member founder cofounder partner trustee adviser advisor spokesman spokeswoman spokesperson
    boss coach captain commander general analyst economist strategist engineer scientist researcher
    curator taoiseach ambassador envoy representative employee"""
)
# The capitalised fields of a post, which are no organisation there: "Secretary of State".
FIELDS = word_set(
    """state defense defence treasury interior justice health human services education labor labour
    commerce agriculture energy finance foreign external internal home affairs homeland national
    security transport transportation trade industry economy economic environment culture housing
    urban development veterans information communications public relations staff police parliament
    board directors research sales marketing operations engineering technology resources strategy
    product products policy planning business corporate global international medicine law science
    history economics physics chemistry surgery nursing intelligence war labor tourism oil
    petroleum mines works sport sports immigration exchequer football compliance design social care
    opposition children families women youth local community communities rural fisheries forestry
    water natural pensions employment welfare army navy cabinet innovation skills
    climate prosecutions"""
)
# People who are quoted about somebody else more often than about themselves.
SPEAKERS_FOR_OTHERS = RELATIVES | word_set(
    """spokesman spokeswoman spokesperson lawyer attorney solicitor barrister counsel prosecutor
    judge magistrate coroner sheriff undersheriff deputy detective investigator inspector
    superintendent constable sergeant sgt lieutenant lt capt det cpl insp supt ofc officer official
    doctor surgeon witness neighbor neighbour friend aide agent police source"""
)
_OTHER_PEOPLE = word_set(
    """person teen teenager youth adult student pupil teacher nurse patient victim suspect
    defendant accused detainee prisoner inmate convict fugitive offender attacker assailant killer
    murderer shooter bomber robber thief hacker driver passenger pilot rider worker farmer miner
    owner resident citizen tenant landlord customer client buyer seller investor banker trader
    dealer broker developer entrepreneur tycoon mogul magnate billionaire millionaire heir mayor
    premier senator sen rep gov lawmaker legislator mp councillor councilor politician candidate
    td mep msp mla major
    nominee contender challenger incumbent successor predecessor diplomat consul monarch ruler
    dictator justice plaintiff juror soldier trooper marine sailor veteran colonel col gen maj adm
    admiral corporal guard bodyguard rebel militant guerrilla fighter spy protester campaigner
    advocate volunteer critic supporter opponent colleague assistant associate clerk consultant
    expert scholar historian physician dr prof rev pastor preacher cleric rabbi author writer poet
    reporter correspondent columnist blogger photographer presenter host anchor commentator actor
    singer rapper musician composer comedian filmmaker producer designer architect painter dancer
    star celebrity player athlete striker midfielder defender goalkeeper winger quarterback batsman
    bowler golfer boxer swimmer runner sprinter champion winner referee chef cook accountant
    auditor technician mechanic electrician plumber cashier waiter firefighter paramedic astronaut
    refugee migrant immigrant survivor hostage visitor graduate democrat republican whip
    frontrunner organizer organiser negotiator mediator lover year-old"""
)
_PEOPLE = (_MALE_NOUNS | _FEMALE_NOUNS | CHILDREN | POSTS | SPEAKERS_FOR_OTHERS | _OTHER_PEOPLE) - {
    "police"
}
_NO_PEOPLE = word_set(
    "list checklist blacklist waitlist playlist twist wrist fist mist heist waist assist gist human"
)
_PERSON_NOUN = re.compile(
    r"(?:[eo]r|ist|man|[^m][ae]nt|ian|ary|ee|ess|ief|ive|dge|icial|eral|ipal|iest|hop|head|voy)$"
)
_GROUPS_AND_OTHERS = word_set(
    """people police troop staff crew personnel family couple pair trio group gang crowd mob dozen
    score hundred thousand other individual national local native alien criminal professional
    intellectual radical juvenile kid male female elder fan pirate thug recruit conscript cadet"""
)
# What somebody may be called after being the object of one of these verbs.
CALLED_AFTER = {
    **dict.fromkeys(
        ("suspect", "defendant", "accused", "detainee"),
        word_set("arrest detain charge accuse indict suspect apprehend arraign prosecute"),
    ),
    "victim": word_set("kill murder shoot stab injure wound attack assault rob kidnap abduct"),
    "patient": word_set("admit treat diagnose hospitalize hospitalise"),
    "nominee": word_set("nominate"),
}


def is_person_noun(lemma: str) -> bool:
    """Whether a singular noun is surely a word for someone: "mayor", "aunt", "chemist"."""
    return lemma in _PEOPLE or (
        lemma.endswith(("man", "ist", "person", "ician")) and lemma not in _NO_PEOPLE
    )


def could_be_person(noun: str) -> bool:
    """Whether a common noun is shaped like a word for someone: "teacher", "tenant", "envoy"."""
    return is_person_noun(noun) or _PERSON_NOUN.search(noun) is not None


@lru_cache(100_000)
def could_be_people(noun: str) -> bool:
    """The same, or like a word for several: "crew", "dozen"."""
    return noun in _GROUPS_AND_OTHERS or could_be_person(noun)


def gender_of_noun(lemma: str) -> str:
    """MALE, FEMALE, or "" where the word does not say."""
    if lemma in _FEMALE_NOUNS or lemma.endswith("woman"):
        return FEMALE
    return MALE if lemma in _MALE_NOUNS else ""

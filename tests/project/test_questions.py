import tomllib

from handmade import Project, corpus_of, document
from patternsmith.project.questions import questions_of
from support import arrests


def questions(**more):
    scenario = tomllib.loads(arrests.SCENARIO.decode()) | more
    state = Project(corpus_of([document(0, "they arrest him")]), scenario).state
    return {role: question for (_, role), question in questions_of(state).items()}


def test_questions_are_drafted_from_the_seeds():
    assert questions() == {
        "suspect": "Who was arrested?",
        "offence": "What was the suspect arrested for?",
        "bail": "What is the bail?",
    }


def test_the_analysts_own_question_stands():
    own = questions(questions={"arrest": {"bail": "How much was paid?"}})
    assert (own["bail"], own["suspect"]) == ("How much was paid?", "Who was arrested?")

from hypothesis import given, settings
from hypothesis import strategies as st

from patternsmith.intake.identity import Identities, digest, distinct
from patternsmith.patterns.documents import Document, Source


def document(id, text):
    return Document(id, text, Source(origin="a.csv, line 2"))


def store(documents, held):
    identities = Identities(held)
    admitted = [a for a in map(identities.admit, documents) if a.document]
    return [*held, *((a.original_id, a.digest, a.document.id) for a in admitted)]


def test_two_texts_with_one_id_are_reported_and_both_kept():
    given_twice = [document("7", "Ana quit."), document("7", "Ben came.")] * 2
    first, problem, second = distinct(given_twice)
    assert (first.id, second.id) == ("7", f"7~{digest('Ben came.')[:8]}")
    assert second.id in problem.message


def test_one_text_under_two_ids_is_kept_twice():
    documents = [document("7", "Ana quit."), document("8", "Ana quit.")]
    assert list(distinct(documents)) == documents


@settings(derandomize=True, database=None)
@given(
    st.lists(
        st.tuples(st.sampled_from(["1", "2", f"1~{digest('b')[:8]}"]), st.sampled_from("abc"))
    ),
    st.integers(0, 10),
)
def test_an_import_that_is_stopped_and_run_again_loses_and_doubles_nothing(records, stop):
    documents = [document(*record) for record in records]
    whole = store(documents, [])
    assert store(documents, store(documents[:stop], [])) == whole
    assert len({stored_id for _, _, stored_id in whole}) == len(whole) == len(set(records))

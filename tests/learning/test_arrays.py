import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st

from patternsmith.index.arrays import distinct, is_in, numbered

arrays = st.lists(st.integers(0, 30)).map(lambda values: np.array(values, np.int32))


@settings(derandomize=True, deadline=None)
@given(arrays, arrays)
def test_the_quick_set_operations_agree_with_numpy(values, others):
    kept, places = np.unique(values, return_inverse=True)
    assert distinct(values).tolist() == kept.tolist()
    assert [part.tolist() for part in numbered(values)] == [kept.tolist(), places.tolist()]
    assert is_in(values, np.sort(others)).tolist() == np.isin(values, others).tolist()

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from thetalab.base.arrays import distinct

NUMBERS = st.lists(st.floats(allow_nan=False) | st.sampled_from([0.0, 1.0]))


@given(NUMBERS, NUMBERS)
def test_distinct_values_are_numpys_union(first, second):
    assert np.array_equal(distinct(first, second), np.union1d(first, second))

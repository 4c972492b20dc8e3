import jsonpatch
import orjson
from hypothesis import given
from hypothesis import strategies as st

from warcouncil_protocol.view import Entry
from warcouncil_server.hub.diff import Differ, encode

KEYS = st.sampled_from(["a", "b", "a/b", "~", "~1", "", "0"])
VALUES = st.recursive(
    st.none() | st.booleans() | st.integers(0, 2) | KEYS,
    lambda inner: st.lists(inner, max_size=4) | st.dictionaries(KEYS, inner, max_size=3),
    max_leaves=12,
)


@given(VALUES, VALUES)
def test_a_patch_turns_the_old_value_into_the_new(old, new):
    patch = orjson.loads(encode(Differ().diff({"view": old}, {"view": new})))
    patched = jsonpatch.apply_patch({"view": old}, patch)
    canonical = {"option": orjson.OPT_SORT_KEYS}
    assert orjson.dumps(patched, **canonical) == orjson.dumps({"view": new}, **canonical)


@given(VALUES)
def test_equal_values_need_no_patch(value):
    assert Differ().diff(value, orjson.loads(orjson.dumps(value))) == []


def test_a_log_that_slides_costs_only_the_entries_that_came_and_went():
    log = [Entry(number=n, round=1, kind="story", text=str(n)) for n in range(1, 63)]
    assert [change["op"] for change in Differ().diff(log[:60], log[2:])] == ["remove"] * 2 + [
        "add"
    ] * 2

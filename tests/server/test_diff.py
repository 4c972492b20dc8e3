import jsonpatch
import orjson
from hypothesis import given
from hypothesis import strategies as st

from warcouncil_server.hub.diff import Differ

KEYS = st.sampled_from(["a", "b", "a/b", "~", "~1", "", "0"])
VALUES = st.recursive(
    st.none() | st.booleans() | st.integers(2, 4) | KEYS,
    lambda inner: st.lists(inner, max_size=4) | st.dictionaries(KEYS, inner, max_size=3),
    max_leaves=12,
)


@given(VALUES, VALUES, st.sampled_from(["log", "sides"]))
def test_a_patch_turns_the_old_value_into_the_new(old, new, field):
    patch = orjson.loads(orjson.dumps(Differ().diff({field: old}, {field: new})))
    patched = jsonpatch.apply_patch({field: old}, patch)
    canonical = {"option": orjson.OPT_SORT_KEYS}
    assert orjson.dumps(patched, **canonical) == orjson.dumps({field: new}, **canonical)


@given(VALUES)
def test_equal_values_need_no_patch(value):
    assert Differ().diff({"view": value}, orjson.loads(orjson.dumps({"view": value}))) == []


def test_a_log_that_slides_costs_only_the_entries_that_came_and_went():
    log = [{"number": number} for number in range(1, 63)]
    patch = Differ().diff({"log": log[:60]}, {"log": log[2:]})
    assert [change["op"] for change in patch] == ["remove", "remove", "add", "add"]


def test_an_object_that_gains_keys_at_its_end_is_not_sent_again():
    old = {"sealed": {"a": 1}}
    grown = Differ().diff(old, {"sealed": {"a": 1, "b": 2}})
    assert grown == [{"op": "add", "path": "/sealed/b", "value": 2}]
    [reordered] = Differ().diff(old, {"sealed": {"b": 2, "a": 1}})
    assert (reordered["op"], list(reordered["value"])) == ("replace", ["b", "a"])

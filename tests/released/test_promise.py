"""The comparison finds what would break a program, and lets the rest pass."""

from typing import Annotated, Literal

import pytest
from pydantic import Field, create_model

from tests.released import promise
from tests.released.shapes import shapes
from tests.released.surfaces import python_object

Small = Annotated[int, Field(le=10)]
Large = Annotated[int, Field(le=99)]


def fields(sent, **annotations):
    schema = create_model("Model", **annotations).model_json_schema()
    return dict(shapes("model", schema, {}, sent=sent))


def is_broken(released, now):
    return bool(list(promise.breaks(promise.recorded(released), promise.recorded(now))))


@pytest.mark.parametrize(
    ("now", "broken"),
    [
        (lambda a, b=1, *, c=2: None, False),
        (lambda a=0, b=1, c=2, *, d=3: None, False),
        (lambda a, b=1: None, True),
        (lambda z, b=1, *, c=2: None, True),
        (lambda a, *, b=1, c=2: None, True),
        (lambda a, z=0, b=1, *, c=2: None, True),
        (lambda a, b=1, *, c=2, d: None, True),
        (lambda a, b=1, *, c=3: None, True),
    ],
)
def test_a_signature(now, broken):
    released = dict(python_object("f", lambda a, b=1, *, c=2: None))
    assert is_broken(released, dict(python_object("f", now))) == broken


@pytest.mark.parametrize(
    ("released", "now", "breaks_senders", "breaks_readers"),
    [
        ({"x": int}, {"x": int, "y": (int, 0)}, False, False),
        ({"x": int}, {"x": int, "y": int}, True, False),
        ({"x": int}, {"y": (int, 0)}, True, True),
        ({"x": int}, {"x": (int, 0)}, False, True),
        ({"x": int}, {"x": int | None}, False, True),
        ({"x": int}, {"x": str}, True, True),
        ({"x": (int, 0)}, {"x": (int, 1)}, True, False),
        ({"x": Small}, {"x": Large}, False, False),
        ({"x": Large}, {"x": Small}, True, False),
        ({"x": int}, {"x": Large}, True, False),
        ({"x": Literal["a", "b"]}, {"x": Literal["a"]}, True, False),
        ({"x": Literal["a", "b"]}, {"x": Literal["a", "b", "c"]}, False, True),
        ({"x": Literal["a"] | str}, {"x": Literal["a", "b"] | str}, False, False),
        ({"x": Literal[4, 6]}, {"x": Literal[4, 6, 8]}, False, True),
        ({"x": Literal[4, 6]}, {"x": Literal[4]}, True, False),
        ({"x": Literal[4, 6]}, {"x": int}, False, True),
        ({"x": Literal[4, 10]}, {"x": Small}, False, True),
        ({"x": Literal[4, 12]}, {"x": Small}, True, True),
        ({"x": Literal[4, 6]}, {"x": Annotated[int, Field(gt=4)]}, True, True),
        ({"x": Literal[4, 6]}, {"x": str}, True, True),
        ({"x": Literal["4"]}, {"x": int}, True, True),
        ({"x": int}, {"x": Literal[4, 6]}, True, False),
        ({"x": list[int]}, {"x": list[str]}, True, True),
    ],
)
def test_a_field(released, now, breaks_senders, breaks_readers):
    assert is_broken(fields(True, **released), fields(True, **now)) == breaks_senders
    assert is_broken(fields(False, **released), fields(False, **now)) == breaks_readers


def test_recording_takes_an_addition_and_refuses_a_removal(monkeypatch, tmp_path):
    monkeypatch.setattr(promise, "RECORDS", tmp_path)
    monkeypatch.setenv("RECORD_SURFACE", "1")
    promise.hold("part", {"old": {}})
    promise.hold("part", {"old": {}, "new": {}})
    with pytest.raises(AssertionError, match="new is gone"):
        promise.hold("part", {"old": {}})

"""Programs that some tests need, and that a contributor's machine may lack."""

import os

import pytest


def missing(reason):
    """CI has them all, so there a skip would hide a fault."""
    (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)

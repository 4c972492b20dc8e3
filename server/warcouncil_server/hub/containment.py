"""Keeping a bug in one document from harming any other, or a command already committed."""

from collections.abc import Iterator
from contextlib import contextmanager

import structlog

from warcouncil_server.store.journal import StoreError

log = structlog.get_logger()


@contextmanager
def contained(failure: str, **context: str) -> Iterator[None]:
    """Log a bug and go on. A failing database is nobody's bug, so that passes through."""
    try:
        yield
    except StoreError:
        raise
    except Exception:
        log.exception(failure, **context)

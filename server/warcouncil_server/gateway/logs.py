"""Logging through structlog, to standard error."""

import logging
import re
import sys

import structlog
from structlog.typing import EventDict, Processor


def configure_logging(level: str, *, as_json: bool = False) -> None:
    stamps: list[Processor] = [
        structlog.stdlib.add_log_level,
        structlog.processors.TimeStamper(fmt="iso"),
        structlog.processors.format_exc_info,
        _without_inputs,
    ]
    # Plain tracebacks: the rich kind prints local variables, and so tokens and picks.
    console = structlog.dev.ConsoleRenderer(
        colors=sys.stderr.isatty() and sys.platform != "win32",
        exception_formatter=structlog.dev.plain_traceback,
    )
    formatter = structlog.stdlib.ProcessorFormatter(
        processor=structlog.processors.JSONRenderer() if as_json else console,
        foreign_pre_chain=stamps,
    )
    handler = logging.StreamHandler()
    handler.setFormatter(formatter)
    logging.basicConfig(handlers=[handler], level=level.upper(), force=True)
    logging.getLogger("websockets").setLevel(logging.WARNING)  # at DEBUG it prints every frame
    for name in ("httpx", "httpcore"):  # they print the webhook's URL
        logging.getLogger(name).setLevel(logging.WARNING)
    structlog.configure(
        processors=[*stamps, structlog.stdlib.ProcessorFormatter.wrap_for_formatter],
        logger_factory=structlog.stdlib.LoggerFactory(),
        wrapper_class=structlog.make_filtering_bound_logger(level),
    )


def _without_inputs(_logger: object, _level: str, event: EventDict) -> EventDict:
    """Pydantic's errors quote the value at fault, which may be a token, a pick or a seed."""
    if "exception" in event:
        event["exception"] = re.sub(r"input_value=.*, (?=input_type=)", "", event["exception"])
    return event

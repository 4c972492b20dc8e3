"""Prometheus metrics. They have a port of their own, so that no proxy shows them by accident."""

from functools import cache

from prometheus_client import Counter, Gauge, Histogram, disable_created_metrics

disable_created_metrics()  # type: ignore[no-untyped-call]

_COMMAND_SECONDS = Histogram(
    "warcouncil_command_seconds",
    "From the arrival of a command to its `ok`.",
    ["type"],
    buckets=(0.001, 0.005, 0.025, 0.1, 0.5, 2.5, 10),
)
REFUSALS = Counter("warcouncil_refusals", "Commands answered with an error.", ["code"])
DROPPED = Counter("warcouncil_dropped_connections", "Connections cut by a limit.", ["reason"])
CONNECTIONS = Gauge("warcouncil_connections", "Connections that have shown a link or the host key.")
STRANGERS = Gauge("warcouncil_strangers", "Connections that have shown neither.")
DOCUMENTS = Gauge("warcouncil_documents", "Battles and campaigns in memory.")


@cache
def command_seconds(command_type: str) -> Histogram:
    return _COMMAND_SECONDS.labels(command_type)

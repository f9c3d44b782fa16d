"""Prometheus metrics."""

import asyncio
import os
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cache
from typing import cast

from prometheus_client import CONTENT_TYPE_PLAIN_0_0_4, REGISTRY, Counter, Histogram, Metric, generate_latest
from prometheus_client.core import GaugeMetricFamily
from prometheus_client.multiprocess import MultiProcessCollector
from prometheus_client.registry import Collector
from starlette.requests import Request
from starlette.responses import Response

from ...engine.engine import Engine
from ...model.conversations import Backlog
from ..graphql.endpoint import authenticate
from .exchange import Exchange
from .workers import SHARED_METRICS

SECONDS = (0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5, 10, 30)

_requests = cache(Counter("kithgraph_requests", "HTTP requests answered.", ["route", "status"]).labels)
_latency = cache(Histogram("kithgraph_request_seconds", "Time to answer.", ["route"], buckets=SECONDS).labels)
_errors = cache(Counter("kithgraph_errors", "Requests whose answer held this error code.", ["code"]).labels)


def observe(route: str, exchange: Exchange, seconds: float) -> None:
    _requests(route, exchange.status).inc()
    _latency(route).observe(seconds)
    for code in exchange.codes:
        _errors(code).inc()


@dataclass(frozen=True)
class _Snapshot(Collector):
    backlogs: Mapping[str, Backlog]

    def collect(self) -> Iterable[Metric]:
        counted = cast(Collector, MultiProcessCollector(None)) if SHARED_METRICS in os.environ else REGISTRY
        yield from (metric for metric in counted.collect() if metric.name.startswith("kithgraph_"))
        backlog = GaugeMetricFamily(
            "kithgraph_extraction_backlog", "Messages that await extraction, or failed it.", labels=["space", "state"]
        )
        for space, size in self.backlogs.items():
            backlog.add_metric([space, "waiting"], size.waiting)
            backlog.add_metric([space, "failed"], size.failed)
        yield backlog


async def scrape(request: Request) -> Response:
    engine: Engine = request.state.engine
    backlogs = await engine.monitor.backlogs(await authenticate(request))
    return Response(await asyncio.to_thread(generate_latest, _Snapshot(backlogs)), media_type=CONTENT_TYPE_PLAIN_0_0_4)

"""The rest of the made-up travel agency: its bookings, its help article, and what its agents are given."""

from datetime import timedelta
from pathlib import Path

from ....engine.engine import Engine
from ....model.access import Caller
from ....model.calculations import CalculatedInsight
from ....model.data_graphs import DataGraph
from ....model.engagements import EngagementType, NewEngagement
from ....model.grounding import Grounding
from ....model.knowledge import Submission
from ....model.segments import Segment

ORDER = {
    "name": "order",
    "fields": [{"name": "product", "type": "TEXT"}, {"name": "total", "type": "MONEY", "currency": "USD"}],
}
# The owner, how many days ago, what, and the price.
ORDERS = (
    ("shop:A-2210", 210, "Weekend in Carmel", "640.00"),
    ("crm:1001", 45, "Flights to Osaka", "2860.00"),
    ("shop:A-5873", 2, "Japan Rail Pass", "335.00"),
    ("shop:A-3054", 12, "Hotel in Toronto", "480.00"),
    ("shop:A-4417", 30, "Flights to Chennai", "1920.00"),
)
CALCULATIONS = (
    {"name": "lifetimeValue", "aggregate": {"type": "order", "function": "SUM", "field": "total"}},
    {"name": "orders", "aggregate": {"type": "order", "function": "COUNT"}},
)
SEGMENT = {"name": "Frequent travellers", "where": {"field": "calculated.orders", "operator": "GTE", "value": 3}}
GRAPH = {
    "name": "Traveller",
    "description": "What the phone line is told of a caller's account.",
    "fields": ["attributes.tier"],
    "calculated": ["lifetimeValue"],
    "related": [{"relation": "engagements", "type": "order", "name": "orders", "fields": ["product"], "limit": 1}],
}
GROUNDING = {"name": "phone-line", "graphs": [{"name": "Traveller"}], "collections": [{"name": "help"}]}
SEAT = {"name": "Seat", "description": "Where they like to sit on a flight", "allowed_values": ["window", "aisle"]}


async def furnish(engine: Engine, caller: Caller) -> None:
    engagements, began = engine.engagements, caller.space.created_at
    await engagements.types.save(caller, EngagementType.model_validate(ORDER))
    orders = [
        NewEngagement(
            type="order",
            source="shop",
            source_id=f"order-{number}",
            owner_id=owner,
            occurred_at=began - timedelta(days),
            fields={"product": product, "total": total},
        )
        for number, (owner, days, product, total) in enumerate(ORDERS, 101)
    ]
    await engagements.writing.upsert(caller, orders)
    for calculation in CALCULATIONS:
        await engagements.calculations.save(caller, CalculatedInsight.model_validate(calculation))
    await engagements.segments.save(caller, Segment.model_validate(SEGMENT))
    await engine.data_graphs.save(caller, DataGraph.model_validate(GRAPH))
    await engine.catalogs.save_store(caller, "default", {"parameters": [SEAT]})

    article = Submission(id="cancelling", content=Path(__file__).with_name("cancelling.md").read_bytes())
    await engine.knowledge.collections.save(caller, "help", {})
    await engine.knowledge.editing.save(caller, "help", [article], wait=True)
    await engine.groundings.save(caller, Grounding.model_validate(GROUNDING))

"""A small shop, and the calls on data graphs."""

from tests.engine.identity.calls import ada, put

ORDER = {"name": "order", "fields": [{"name": "total", "type": "MONEY"}, {"name": "status", "type": "TEXT"}]}
ITEM = {"name": "item", "parent": "order", "relation": "items", "fields": [{"name": "sku", "type": "TEXT"}]}
SPENT = {"name": "spent", "aggregate": {"type": "order", "function": "SUM", "field": "total"}}
BIG = {"name": "big", "where": {"field": "attributes.tier", "value": "gold"}}
ACCOUNT = {
    "name": "Account",
    "fields": ["firstName", "emails", "attributes.tier"],
    "calculated": ["spent"],
    "segments": ["big"],
    "related": [
        {
            "relation": "engagements",
            "type": "order",
            "name": "orders",
            "fields": ["id", "total"],
            "where": {"not": {"field": "status", "value": "cancelled"}},
            "orderBy": [{"field": "total", "descending": True}],
            "limit": 2,
            "related": [{"relation": "items", "fields": ["sku"]}],
        }
    ],
}


def declare(api):
    api(
        """mutation($a: EngagementTypeInput!, $b: EngagementTypeInput!, $c: CalculatedInsightInput!,
                    $d: SegmentInput!) {
          a: saveEngagementType(type: $a) { name } b: saveEngagementType(type: $b) { name }
          saveCalculatedInsight(insight: $c) { name } saveSegment(segment: $d) { name }
        }""",
        a=ORDER,
        b=ITEM,
        c=SPENT,
        d=BIG,
    )


def order(id, owner="crm:1", total=10, status="paid", at="2024-01-01T00:00:00Z"):
    fields = {"total": f"{total}.00 EUR", "status": status}
    return {"type": "order", "source": "shop", "sourceId": id, "ownerId": owner, "occurredAt": at, "fields": fields}


def item(id, parent):
    return {"type": "item", "source": "shop", "sourceId": id, "parentId": parent, "fields": {"sku": f"sku-{id}"}}


def engage(api, *engagements):
    api("mutation($in: [EngagementInput!]!) { upsertEngagements(engagements: $in) { created } }", **{"in": engagements})


def stock(api):
    declare(api)
    put(api, ada("crm:1", attributes={"tier": "gold", "pin": 7}, updatedAt="2023-05-01T00:00:00Z"), ada("web:1"))
    orders = order("a", total=9), order("b", "web:1", 30), order("c", total=20), order("d", "crm:1", 50, "cancelled")
    engage(api, *orders, item("1", "b"))


def save(api, graph):
    return api("mutation($g: DataGraphInput!) { saveDataGraph(graph: $g) { version definition jsonSchema } }", g=graph)


def read(api, name="Account", **root):
    query = """query($name: String!, $id: ID, $by: LookupInput, $version: Int) {
      dataGraph(name: $name, id: $id, by: $by, version: $version)
    }"""
    return api(query, name=name, **(root if "by" in root else {"id": "crm:1"} | root))

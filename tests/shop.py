"""The calls that tests of engagements make."""

from datetime import UTC, datetime, timedelta

ORDER = {
    "name": "order",
    "fields": [
        {"name": "total", "type": "MONEY", "currency": "EUR"},
        {"name": "status", "type": "TEXT"},
        {"name": "note", "type": "TEXT"},
        {"name": "weight", "type": "NUMBER"},
        {"name": "gift", "type": "BOOLEAN"},
        {"name": "due", "type": "DATE"},
        {"name": "shippedAt", "type": "TIME"},
    ],
}
ITEM = {
    "name": "item",
    "parent": "order",
    "relation": "items",
    "fields": [{"name": "product", "type": "TEXT"}, {"name": "quantity", "type": "NUMBER"}],
}
LISTED = """query($id: ID!, $types: [String!], $where: ConditionInput, $orderBy: [OrderInput!], $first: Int,
                  $after: String, $since: DateTime, $until: DateTime) {
  unifiedIndividual(id: $id) {
    engagements(types: $types, where: $where, orderBy: $orderBy, first: $first, after: $after, since: $since,
                until: $until) {
      totalCount pageInfo { hasNextPage endCursor }
      nodes { id sourceId ownerId parentId occurredAt changedAt fields related { nodes { sourceId fields } } }
    }
  }
}"""


def days_ago(days):
    return (datetime.now(UTC) - timedelta(days=days)).isoformat()


def declare(api, *types):
    """Orders and their items, unless other types are given."""
    for each in types or (ORDER, ITEM):
        api("mutation($type: EngagementTypeInput!) { saveEngagementType(type: $type) { version } }", type=each)


def order(id, owner="crm:1", at="2026-01-01T00:00:00Z", source="shop", **fields):
    return {"type": "order", "source": source, "sourceId": id, "ownerId": owner, "occurredAt": at, "fields": fields}


def item(id, parent, source="shop", **fields):
    return {"type": "item", "source": source, "sourceId": id, "parentId": parent, "fields": fields}


def engage(api, *engagements):
    """The counts that are not zero."""
    tally = api(
        """mutation($in: [EngagementInput!]!) {
          upsertEngagements(engagements: $in) { created updated unchanged outdated suppressed waiting newOwners }
        }""",
        **{"in": engagements},
    )
    return {name: count for name, count in tally.items() if count}


def disengage(api, type, *ids):
    return api(
        "mutation($type: String!, $ids: [ID!]!) { deleteEngagements(type: $type, ids: $ids) }", type=type, ids=ids
    )


def engagements(api, id="crm:1", **options):
    return api(LISTED, id=id, **options)["engagements"]


def listed(api, id="crm:1", **options):
    return [each["sourceId"] for each in engagements(api, id, **options)["nodes"]]


def calculate(api, name, **definition):
    mutation = "mutation($in: CalculatedInsightInput!) { saveCalculatedInsight(insight: $in) { version } }"
    return api(mutation, **{"in": {"name": name, **definition}})


def aggregate(api, name, function, field=None, type="order", bands=None, **options):
    return calculate(api, name, aggregate={"type": type, "function": function, "field": field, **options}, bands=bands)


def calculated(api, id="crm:1"):
    found = api(
        """query($id: ID!) { unifiedIndividual(id: $id) {
          calculated { name type value band groups { dimensions value } problem sources changedAt }
        } }""",
        id=id,
    )
    return {each["name"]: each for each in found["calculated"]}


def values(api, id="crm:1"):
    return {name: each["value"] for name, each in calculated(api, id).items()}


def money(amount, currency="EUR"):
    return {"amount": amount, "currency": currency}


def where(field, operator="EQ", value=None):
    return {"field": field, "operator": operator, "value": value}


def segment(api, name, condition, **options):
    mutation = "mutation($in: SegmentInput!) { saveSegment(segment: $in) { version census { status } } }"
    return api(mutation, **{"in": {"name": name, "where": condition, **options}})


def segments(api, id="crm:1"):
    return api("query($id: ID!) { unifiedIndividual(id: $id) { segments } }", id=id)["segments"]

"""Small casts for the console's tests."""

from tests.people import upsert

MAIL = "rules: [{name: mail, criteria: [{field: emails}]}]"


def store(api, *records):
    """Each is an id and its fields."""
    sent = [dict(zip(("source", "sourceId"), id.split(":", 1), strict=True), **fields) for id, fields in records]
    api("mutation($in: [IndividualInput!]!) { upsertIndividuals(individuals: $in) { id } }", **{"in": sent})


def named(first="Ada", last="Byrne", **fields):
    return {"firstName": first, "lastName": last, **fields}


def members(api, id):
    found = api("query($id: ID!) { unifiedIndividual(id: $id) { individuals(first: 999) { nodes { id } } } }", id=id)
    return found and [each["id"] for each in found["individuals"]["nodes"]]


def doubtful_pair(api, number=1):
    """A record with no name, on a named one's address: the default rules only suggest it."""
    upsert(api, f"crm:{number}", "Ada", f"Byrne{'abc'[number]}", f"ada{number}@example.com")
    store(api, (f"web:{number}", {"emails": [f"ada{number}@example.com"]}))


def published(api):
    return api("{ ruleset { version yaml note } }")

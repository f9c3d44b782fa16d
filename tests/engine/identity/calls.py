"""The identity calls that these tests make."""

import json
from collections import defaultdict

UPSERT = "mutation($records: [IndividualInput!]!) { upsertIndividuals(individuals: $records) { id } }"
EMAIL_RULE = {"name": "e-mail", "criteria": [{"field": "emails"}]}
PHONE_RULE = {"name": "phone", "criteria": [{"field": "phones"}]}
PHONE = "+1 415 555 2671"


def person(id, first=None, last=None, email=None, phone=None, **fields):
    source, _, source_id = id.partition(":")
    contacts = {"emails": [email] if email else None, "phones": [phone] if phone else None}
    return {"source": source, "sourceId": source_id, "firstName": first, "lastName": last, **contacts, **fields}


def ada(id, **fields):
    return person(id, "Ada", "Byrne", **({"email": "ada@example.com"} | fields))


def chain():
    """a:1 and c:1 meet only through b:1."""
    return [ada("a:1"), ada("b:1", phone=PHONE), ada("c:1", email=None, phone=PHONE)]


def strangers(count, **shared):
    """People who have nothing else in common."""
    firsts = ("Anna", "Boris", "Carla", "Dmitri", "Elena", "Farid", "Greta", "Hugo", "Irene", "Jonas", "Karin", "Luis")
    lasts = ("Moreau", "Novak", "Olsen", "Pereira", "Quinn", "Romano", "Sato", "Tanaka", "Ueda", "Vogel", "Weiss")
    return [person(f"crowd:{n}", firsts[n % 12], lasts[n % 11], **shared) for n in range(count)]


def put(api, *records):
    return api(UPSERT, records=list(records))


def delete(api, id, survivor=None):
    return api("mutation($id: ID!, $to: ID) { deleteIndividual(id: $id, survivorId: $to) }", id=id, to=survivor)


def erase(api, id, whole=False):
    mutation = """mutation($id: ID!, $whole: Boolean!) {
      erase(individualId: $id, wholeProfile: $whole) { individuals messages insights }
    }"""
    return api(mutation, id=id, whole=whole)


def profile(api, id, fields="id"):
    return api(f"query($id: ID!) {{ unifiedIndividual(id: $id) {{ {fields} }} }}", id=id)


def unified_id(api, id):
    return (profile(api, id) or {}).get("id")


def links(api):
    """Each record's unified id."""
    found = api("{ individuals(first: 1000) { nodes { id unifiedIndividual { id } } } }")["nodes"]
    return {each["id"]: each["unifiedIndividual"]["id"] for each in found}


def groups(api):
    members = defaultdict(list)
    for id, unified in links(api).items():
        members[unified].append(id)
    return sorted(map(sorted, members.values()))


def decide(api, verdict, id, other):
    mutation = f"mutation($a: ID!, $b: ID!) {{ decide{verdict}(individualId: $a, otherId: $b) {{ id }} }}"
    return api(mutation, a=id, b=other)["id"]


def correct(api, verb, id, field, value):
    mutation = (
        f"mutation($id: ID!, $f: String!, $v: String!) {{ {verb}(individualId: $id, field: $f, value: $v) {{ id }} }}"
    )
    return api(mutation, id=id, f=field, v=value)["id"]


def undo(api, id):
    return api("mutation($id: ID!) { undoDecision(id: $id) { undoneBy } }", id=id)


def publish(api, *rules, replaces=None, **ruleset):
    mutation = """mutation($rules: String!, $replaces: Int) {
      publishRuleset(rules: $rules, replaces: $replaces) { merges splits ruleset { version } }
    }"""
    return api(mutation, rules=json.dumps({"rules": rules, **ruleset}), replaces=replaces)


def events(api):
    """What became of unified ids and decisions."""
    kinds = "[PROFILES_MERGED, PROFILE_SPLIT, PROFILE_REMOVED, DECISION_MADE, DECISION_UNDONE]"
    return api(f"{{ events(kinds: {kinds}, first: 1000) {{ nodes {{ kind cause ids previousIds }} }} }}")["nodes"]


def refusals(api):
    return api("{ refusals { nodes { leftId rightId reason } } }")["nodes"]


def queue(api):
    return api("{ reviewQueue { nodes { kind priority match { leftId rightId } } } }")["nodes"]


def overused(api):
    return api("{ overusedValues { nodes { field value records } } }")["nodes"]


def conversations(api, id):
    return [each["id"] for each in profile(api, id, "conversations { nodes { id } }")["conversations"]["nodes"]]

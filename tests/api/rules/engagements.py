"""Engagements, calculated insights and segments."""

from tests.api.rules.terms import EVERYONE, SECRET, STEWARDS
from tests.shop import aggregate, declare, engage, item, order

RULES = {
    "engagement": ('type: "order", id: "shop:1"', EVERYONE),
    "engagementTypes": ("", EVERYONE),
    "calculatedInsights": ("", EVERYONE),
    "segments": ("", EVERYONE),
    "segment": ('name: "n"', EVERYONE),
    "saveEngagementType": ('type: {name: "visit"}', STEWARDS),
    "upsertEngagements": ('engagements: [{type: "order", source: "shop", sourceId: "1", ownerId: "crm:2"}]', STEWARDS),
    "saveCalculatedInsight": ('insight: {name: "n", formula: "1"}', STEWARDS),
    "saveSegment": ('segment: {name: "n", where: {field: "emails", operator: EXISTS}}', STEWARDS),
    "deleteSegment": ('name: "n"', STEWARDS),
    "deleteCalculatedInsight": ('name: "n"', STEWARDS),
    "deleteEngagements": ('type: "item", ids: ["shop:1"]', STEWARDS),
    "clearEngagements": ('type: "order"', STEWARDS),
    "deleteEngagementType": ('name: "visit"', STEWARDS),
}


def plant(api):
    declare(api)
    engage(api, order("1", note=SECRET), item("1", "1", product=SECRET))
    aggregate(api, "lastNote", "LAST", "note")

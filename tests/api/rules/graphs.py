"""Data graphs, profile search and the inbox."""

from tests.api.rules.terms import EVERYONE, SECRET, STEWARDS

RULES = {
    "dataGraph": ('name: "AgenticIndividual", id: "crm:1"', EVERYONE),
    "dataGraphs": ("", EVERYONE),
    "dataGraphVersions": ('name: "Mine"', EVERYONE),
    "saveDataGraph": ('graph: {name: "Mine"}', STEWARDS),
    "deleteDataGraph": ('name: "Mine"', STEWARDS),
    "searchProfiles": (f'text: "{SECRET}"', STEWARDS),
    "inbox": ("", STEWARDS),
}

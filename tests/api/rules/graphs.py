"""Data graphs, profile search and the inbox."""

from tests.api.rules.terms import EVERYONE

RULES = {
    "dataGraph": ('name: "AgenticIndividual", id: "crm:1"', EVERYONE),
}

"""Knowledge and groundings."""

from tests.api.rules.terms import ADMINS, EVERYONE, SECRET, STEWARDS
from tests.library import collection, save

DOCUMENT = 'collection: "help", id: "internal"'

RULES = {
    "collections": ("", EVERYONE),
    "knowledgeDocuments": ('collection: "help"', EVERYONE),
    "knowledgeDocument": (DOCUMENT, EVERYONE),
    "searchKnowledge": ('query: "bird", minScore: 0', EVERYONE),
    "saveCollection": ('name: "other"', ADMINS),
    "saveDocuments": ('collection: "help", documents: []', ADMINS),
    "reviewDocument": (f'{DOCUMENT}, version: "v", approve: true', STEWARDS),
    "removeDocuments": ('collection: "help", ids: ["internal"]', ADMINS),
    "groundings": ("", ADMINS),
    "saveGrounding": ('agent: "helper"', ADMINS),
    "deleteGrounding": ('agent: "helper"', ADMINS),
    "deleteCollection": ('name: "other"', ADMINS),
}


def plant(api):
    """By default a collection is closed to end users, and to agents on their behalf."""
    collection(api)
    save(api, "internal", f"The {SECRET} is a bird.")

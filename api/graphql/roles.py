"""Roles and scopes, described for the schema."""

from ...model.access import AccessRole, Scope
from .fields import enum

__all__ = ["AccessRole", "Scope"]

enum(
    AccessRole,
    "Sets a credential's default scopes, and the policy that it is held to.",
    ADMIN="Does everything, under no policy.",
    STEWARD="Looks after records, matching and privacy.",
    AGENT="Reads and writes memory as one agent.",
    READER="Reads profiles and memory by id.",
    END_USER="A person, who reaches only their own data. It comes with a token, never with a key.",
)
enum(
    Scope,
    "One thing that a credential may do.",
    PROFILES_READ="Read a profile by its id.",
    PEOPLE_LIST="List and search people.",
    RECORDS_WRITE="Add, replace and delete records.",
    IDENTIFY="Tie a visitor to a known person.",
    STEWARD="Change matching rules, and join or part records.",
    MEMORY_READ="Read conversations, insights and context.",
    MEMORY_WRITE="Add to conversations.",
    MEMORY_EDIT="Correct, pin and delete memories.",
    KNOWLEDGE_READ="Search knowledge.",
    KNOWLEDGE_WRITE="Add, change and delete knowledge documents.",
    KNOWLEDGE_APPROVE="Approve or reject a change to a collection that requires approval.",
    PRIVACY="Export, erase and record consent.",
    TOKENS="Make and revoke end-user tokens.",
    AUDIT="Read the audit log.",
    CONFIGURE="Register agents and set up memory stores.",
    ADMINISTER="Manage keys, issuers and data spaces.",
)

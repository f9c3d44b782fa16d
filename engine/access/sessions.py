"""A browser's stand-in for a credential, and the one-time link that gives it one."""

from dataclasses import fields
from datetime import timedelta

from ...graph import tokens
from ...graph.database import Database
from ...model.access import Caller, Grant
from ...model.base import now
from ...model.errors import Forbidden, Unauthenticated
from ..guard import after_commit, writes
from .callers import Callers
from .secrets import LINK_PREFIX, SESSION_PREFIX, hash_of, new_secret

SESSION_LIFE = timedelta(hours=12)
LINK_LIFE = timedelta(hours=1)


class Sessions:
    """Both are tokens, and so end with the key that they came from."""

    def __init__(self, database: Database, callers: Callers) -> None:
        self._database = database
        self._callers = callers

    @writes(None)
    async def open(self, caller: Caller, link: str | None = None) -> str:
        """Uses up the link, if the caller came by one."""
        if link is not None and not await tokens.end_token(self._database, hash_of(link)):
            raise Unauthenticated("This link has been used.", "Sign in with a key.")
        return await self._issue(caller, SESSION_PREFIX, SESSION_LIFE)

    @writes(None)
    async def link(self, caller: Caller) -> str:
        return await self._issue(caller, LINK_PREFIX, LINK_LIFE)

    @writes(None)
    async def close(self, caller: Caller, secret: str) -> None:
        await tokens.end_token(self._database, hash_of(secret))
        after_commit(self._callers.refresh)

    async def _issue(self, caller: Caller, prefix: str, life: timedelta) -> str:
        if caller.person:
            raise Forbidden("The console is not for an end user's token.", "Sign in with a key.")
        grant, secret = Grant(*(getattr(caller, each.name) for each in fields(Grant))), new_secret(prefix)
        await tokens.create_token(self._database, caller, grant, hash_of(secret), end=now() + life)
        return secret

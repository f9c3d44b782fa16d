"""The key-value store on each person."""

import json
from collections.abc import Mapping, Sequence
from typing import Any

from ..model.errors import InvalidInput
from .calling import call
from .connection import Arguments, Connection
from .exchange import Steps, encode
from .results import StoredItem


def _whole(digits: str) -> int:
    if not -(2**63) <= (number := int(digits)) < 2**64:
        raise InvalidInput("A whole number past 64 bits would come back rounded.", "Store it as text.", "value")
    return number


class ItemCalls(Connection):
    def _place(self, owner_id: str, namespace: Sequence[str], key: str) -> Arguments:
        return {**self._owner(owner_id), "namespace": ("[String!]!", namespace), "key": ("String!", key)}

    @call
    def put_item(
        self,
        owner_id: str,
        namespace: Sequence[str],
        key: str,
        value: Mapping[str, Any],
        *,
        text: str | None = None,
        ttl_seconds: float | None = None,
    ) -> Steps[bool]:
        """Stores a JSON object. `text` stands for it in recall: by default its own words, and if empty nothing."""
        return self._call(
            "mutation putItem",
            bool,
            **self._place(owner_id, namespace, key),
            value=("JSON!", json.loads(encode(dict(value)), parse_int=_whole)),
            text=("String", text),
            ttl_seconds=("Float", ttl_seconds),
        )

    @call
    def get_item(self, owner_id: str, namespace: Sequence[str], key: str) -> Steps[StoredItem | None]:
        """The latest value that any record of the person's profile holds."""
        return self._call("query storedItem", StoredItem | None, **self._place(owner_id, namespace, key))

    @call
    def delete_item(self, owner_id: str, namespace: Sequence[str], key: str) -> Steps[bool]:
        """False if there was none."""
        return self._call("mutation deleteItem", bool, **self._place(owner_id, namespace, key))

    @call
    def search_items(
        self,
        owner_id: str,
        prefix: Sequence[str] = (),
        *,
        query: str | None = None,
        filter: Mapping[str, Any] | None = None,
        limit: int = 10,
        offset: int = 0,
    ) -> Steps[list[StoredItem]]:
        """The nearest in meaning first, and without a query the latest."""
        return self._call(
            "query storedItems",
            list[StoredItem],
            **self._owner(owner_id),
            prefix=("[String!]", prefix),
            query=("String", query),
            filter=("JSON", filter),
            limit=("Int!", limit),
            offset=("Int!", offset),
        )

    @call
    def item_namespaces(self, owner_id: str) -> Steps[list[list[str]]]:
        """Those in which the person has items, in order."""
        return self._call("query itemNamespaces", list, **self._owner(owner_id))

    @call
    def refresh_items(self, owner_id: str, items: Sequence[StoredItem]) -> Steps[bool]:
        """Starts their time to live again."""
        places = [{"namespace": each.namespace, "key": each.key} for each in items]
        return self._call("mutation refreshItems", bool, **self._owner(owner_id), places=("[ItemPlaceInput!]!", places))

"""A LangGraph store whose items are a person's memories."""

import asyncio
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from datetime import UTC, datetime
from typing import Any

from ..model.errors import Forbidden, InvalidInput
from .clients import Kithgraph
from .results import Hit, StoredItem

try:
    from langgraph.store import base
except ModuleNotFoundError as error:
    raise ModuleNotFoundError("The store needs LangGraph. Run `pip install 'kithgraph[langgraph]'`.") from error

# In a layout, the place of the label that names the person.
OWNER = "{owner}"
# As the last label of a search, it stands for all that is remembered of the person, through any interface.
RECALL = "{recall}"

Labels = tuple[str, ...]


def _fits(labels: Sequence[str], condition: base.MatchCondition) -> bool:
    size = len(condition.path)
    part = labels[:size] if condition.match_type == "prefix" else labels[max(0, len(labels) - size) :]
    return len(part) == size and all(wanted in ("*", label) for wanted, label in zip(condition.path, part, strict=True))


def _remembered(namespace: Labels, hit: Hit) -> base.SearchItem:
    if hit.insight:
        key, kind, at = hit.insight.id, hit.insight.type, hit.insight.valid_from
    else:
        assert hit.said
        key, kind, at = f"{hit.said.conversation_id}/{hit.said.id}", hit.said.role, hit.said.at
    return base.SearchItem(namespace, key, {"text": hit.text, "type": kind}, at, at, hit.score)


class KithgraphStore(base.BaseStore):
    """Every namespace belongs to one person.

    Either `layout` says which label names them, as in `("memories", OWNER)`, or the whole store is one `owner`'s.
    `decode` turns that label into their id: LangGraph allows no dot in a label, and an id may have one."""

    supports_ttl = True

    def __init__(
        self,
        client: Kithgraph,
        layout: Sequence[str] = (),
        *,
        owner: str | None = None,
        decode: Callable[[str], str] = str,
        ttl: base.TTLConfig | None = None,
    ) -> None:
        if list(layout).count(OWNER) != (0 if owner else 1) or (owner and layout):
            remedy = 'Give a layout that has OWNER once, such as ("memories", OWNER), or else `owner`.'
            raise InvalidInput("The store cannot tell whose a namespace is.", remedy, "layout")
        self._client = client
        self._owner = owner
        self._layout = base.MatchCondition("prefix", tuple("*" if each == OWNER else each for each in layout))
        self._place = 0 if owner else layout.index(OWNER)
        self._decode = decode
        self.ttl_config = ttl

    def batch(self, ops: Iterable[base.Op]) -> list[base.Result]:
        """In order, each as a request of its own."""
        return [self._do(op) for op in ops]

    async def abatch(self, ops: Iterable[base.Op]) -> list[base.Result]:
        return await asyncio.to_thread(self.batch, list(ops))

    def _do(self, op: base.Op) -> base.Result:
        match op:
            case base.GetOp():
                return self._get(op)
            case base.PutOp():
                return self._put(op)
            case base.SearchOp():
                return self._search(op)
            case base.ListNamespacesOp():
                return self._namespaces(op)

    def _get(self, op: base.GetOp) -> base.Item | None:
        owner, labels = self._split(op.namespace)
        if (found := self._client.get_item(owner, labels, op.key)) is None:
            return None
        self._refresh(owner, [found], op.refresh_ttl)
        return base.Item(**self._fields(found, op.namespace))

    def _put(self, op: base.PutOp) -> None:
        owner, labels = self._split(op.namespace)
        if RECALL in labels:
            raise base.InvalidNamespaceError("A namespace that ends in RECALL can only be searched.")
        if op.value is None:
            self._client.delete_item(owner, labels, op.key)
            return
        text = None
        if op.index is not None:
            text = "; ".join(words for path in op.index or () for words in base.get_text_at_path(op.value, path))
        seconds = None if op.ttl is None else op.ttl * 60
        self._client.put_item(owner, labels, op.key, op.value, text=text, ttl_seconds=seconds)

    def _search(self, op: base.SearchOp) -> list[base.SearchItem]:
        owner, prefix = self._split(op.namespace_prefix)
        if prefix[-1:] == (RECALL,):
            return self._recall(owner, op)
        found = self._client.search_items(
            owner, prefix, query=op.query, filter=op.filter, limit=op.limit, offset=op.offset
        )
        self._refresh(owner, found, op.refresh_ttl)
        return [base.SearchItem(**self._fields(each, op.namespace_prefix), score=each.score) for each in found]

    def _recall(self, owner: str, op: base.SearchOp) -> list[base.SearchItem]:
        if op.filter:
            raise InvalidInput("A search of RECALL takes no filter.", "Give only a query.", "filter")
        if op.query:
            hits = self._client.search(owner, op.query, limit=max(1, op.offset + op.limit))
            found = [_remembered(op.namespace_prefix, hit) for hit in hits]
        else:
            text, at = self._client.context(owner).text, datetime.now(UTC)
            whole = base.SearchItem(op.namespace_prefix, "context", {"text": text, "type": "CONTEXT"}, at, at)
            found = [whole] if text else []
        return found[op.offset : op.offset + op.limit]

    def _namespaces(self, op: base.ListNamespacesOp) -> list[Labels]:
        conditions = op.match_conditions or ()
        prefix = next((tuple(each.path) for each in conditions if each.match_type == "prefix"), ())
        owner, _ = self._split(prefix, is_pattern=True)
        stored = (each for each in self._client.item_namespaces(owner) if len(each) >= self._place)
        whole = (self._joined(each, prefix) for each in stored)
        found = {each[: op.max_depth] for each in whole if all(_fits(each, wanted) for wanted in conditions)}
        return sorted(found)[op.offset : op.offset + op.limit]

    def _refresh(self, owner: str, items: Sequence[StoredItem], wanted: bool) -> None:
        if wanted and (lapsing := [each for each in items if each.expires_at]):
            # LangGraph asks for this by default, and a key that only reads must still be able to.
            with suppress(Forbidden):
                self._client.refresh_items(owner, lapsing)

    def _split(self, namespace: Labels, *, is_pattern: bool = False) -> tuple[str, Labels]:
        """The person, and the other labels. Without the person's label, items can follow them from id to id."""
        if self._owner:
            return self._owner, namespace
        place = self._place
        if not _fits(namespace, self._layout) or (is_pattern and namespace[place] == "*"):
            layout = tuple(OWNER if index == place else each for index, each in enumerate(self._layout.path))
            raise base.InvalidNamespaceError(f"A namespace must name one person. Start it with {layout}.")
        return self._decode(namespace[place]), (*namespace[:place], *namespace[place + 1 :])

    def _joined(self, labels: Sequence[str], asked: Labels) -> Labels:
        place = self._place
        return tuple(labels) if self._owner else (*labels[:place], asked[place], *labels[place:])

    def _fields(self, item: StoredItem, asked: Labels) -> dict[str, Any]:
        kept = {name: getattr(item, name) for name in ("key", "value", "created_at", "updated_at")}
        return kept | {"namespace": self._joined(item.namespace, asked)}

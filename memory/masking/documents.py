"""Masks JSON, where a key can say what its value is."""

import re
from collections.abc import Collection
from functools import lru_cache
from typing import TypeVar, cast

from pydantic import JsonValue

from ...model.policies import Mask
from . import words
from .cards import is_card
from .labels import LABELS, Label
from .text import mask

T = TypeVar("T", bound=JsonValue)

_ALWAYS = {
    Label.PASSWORD: rf"{words.PASSWORD}s?(?: (?:hash|confirm\w*))?|^pass",
    Label.PIN: words.PIN,
    Label.SECURITY_CODE: words.SECURITY_CODE,
    Label.CODE: rf"{words.CODE}s?",
    Label.CREDENTIAL: rf"(?<!page )(?<!next )(?<!stop ){words.CREDENTIAL}|authorization|cookie|credentials?|jwt",
    Label.CARD: rf"(?<!gift )(?<!loyalty ){words.CARD}",
    Label.GOVERNMENT_ID: words.GOVERNMENT_ID,
}
_BY_POLICY = {
    Mask.PHONE: (Label.PHONE, r"(?:(?:tele)?phone|mobile|telefono|cellulare)s?(?: numbers?)?"),
    Mask.BANK_ACCOUNT: (Label.BANK_ACCOUNT, words.BANK_ACCOUNT),
}
# Under these keys a word, as in {"passport": "expired"}, is no secret.
_NUMERIC = {Label.PIN, Label.CARD, Label.GOVERNMENT_ID, Label.PHONE, Label.BANK_ACCOUNT}
_WORD = re.compile(r"[A-Z]?[a-z]+\d*|\d*[A-Z]+\d*(?![a-z])|\d+[a-z]*")
# Inside {"passport": {...}}, the parts that hold the secret itself.
_CONTENT = {"value", "number", "no", "id", "code", "key", "text", "old", "new", "current"}


@lru_cache(4_096)
def _label_for(key: str, also: tuple[Mask, ...]) -> Label | None:
    name = " ".join(_WORD.findall(key)).lower()
    kinds = (*_ALWAYS.items(), *(_BY_POLICY[kind] for kind in also if kind in _BY_POLICY))
    return next((label for label, pattern in kinds if re.search(rf"\b(?:{pattern})$", name)), None)


def _object(value: dict[str, JsonValue], also: tuple[Mask, ...], outer: Label | None) -> JsonValue:
    # Forms and headers often come as {"name": "password", "value": ...}.
    if "value" in value and isinstance(name := value.get("name") or value.get("key"), str):
        named = _label_for(name[-64:], also)
    else:
        named = None
    masked: dict[str, JsonValue] = {}
    for key, item in value.items():
        label = _label_for(key[-64:], also) or (outer if key in _CONTENT else None)
        shown = mask(key, also)
        while shown != key and (shown in masked or shown in value):
            shown += f" {len(masked) + 1}"
        masked[shown] = _masked(item, also, label or (named if key == "value" else None))
    return masked


def _masked(value: JsonValue, also: tuple[Mask, ...], label: Label | None) -> JsonValue:
    if isinstance(value, dict):
        return _object(value, also, label)
    if isinstance(value, list):
        return [_masked(item, also, label) for item in value]
    if value is None or isinstance(value, bool) or value == "":
        return value
    text = str(int(value) if isinstance(value, float) and value.is_integer() else value)
    if label and not LABELS.fullmatch(text) and (label not in _NUMERIC or sum(map(str.isdigit, text)) >= 4):
        return label.value
    if isinstance(value, str):
        return mask(value, also)
    return Label.CARD.value if len(text) > 13 and text.isdigit() and is_card(text) else value


def mask_json(value: T, also: Collection[Mask] = ()) -> T:
    """A copy of the same shape. A masked number becomes its label, which is text."""
    return cast(T, _masked(value, tuple(also), None))

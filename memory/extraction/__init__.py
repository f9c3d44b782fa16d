"""From the owner's words to dated statements. spaCy is loaded only when an Extractor is made."""

from .extractor import Extractor
from .findings import Utterance

__all__ = ["Extractor", "Utterance"]

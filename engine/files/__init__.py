"""Files of people and of messages, as other systems export them."""

from .export import check_apart, check_folder, check_writable, write_rejects, write_table
from .formats import read_table
from .records import RecordFile, read_records
from .table import Table
from .transcripts import TranscriptFile, is_transcript, read_transcripts

__all__ = [
    "RecordFile",
    "Table",
    "TranscriptFile",
    "check_apart",
    "check_folder",
    "check_writable",
    "is_transcript",
    "read_records",
    "read_table",
    "read_transcripts",
    "write_rejects",
    "write_table",
]

"""`kithgraph resolve` on a Dask cluster: the same reader and matcher, a part of the file at a time."""

from .job import Job, open_cluster

__all__ = ["Job", "open_cluster"]

import pytest

from kithgraph.engine.files import read_records
from kithgraph.model.mapping import ReadOptions


@pytest.fixture
def write(tmp_path):
    def write(content, name="people.csv"):
        path = tmp_path / name
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    return write


@pytest.fixture
def read(write):
    def read(content, name="people.csv", remembered=None, **options):
        return read_records(write(content, name), "crm", ReadOptions(**options), remembered)

    return read

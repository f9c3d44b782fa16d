from benchmarks.faults import VICTIMS, run
from tests.harness import for_tests


def test_nothing_acknowledged_is_lost_or_doubled_when_each_process_is_killed(tmp_path):
    faults, figures = run(for_tests(tmp_path / "home"), VICTIMS)
    assert faults == dict.fromkeys(faults, 0), figures
    exercised = ["Messages acknowledged", "Records that share a profile", "Probes refused while Neo4j was down"]
    assert all(figures[name] for name in exercised)

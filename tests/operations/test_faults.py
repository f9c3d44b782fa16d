from benchmarks.faults import VICTIMS, run


def test_nothing_acknowledged_is_lost_or_doubled_when_each_process_is_killed(tmp_path):
    faults, figures = run(tmp_path / "home", VICTIMS)
    assert faults == dict.fromkeys(faults, 0), figures
    exercised = ["Messages acknowledged", "Records that share a profile", "Probes refused while Neo4j was down"]
    assert all(figures[name] for name in exercised)

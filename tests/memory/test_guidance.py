import pytest

from kithgraph.memory.guidance import SENSITIVE_TOPICS, topics_of


@pytest.mark.parametrize(
    ("instruction", "favoured", "excluded"),
    [
        ("", [], []),
        ("Seat preference and dietary restrictions", ["seat", "dietary restrictions"], []),
        ("Never store the user's age, income or home address.", [], ["age", "income", "home address"]),
        ("Remember hobbies but not politics", ["hobbies"], ["politics"]),
        ("Avoid health; focus on travel (e.g. airlines)", ["travel", "airlines"], ["health"]),
        ("Don't keep salary, but keep job title", ["job title"], ["salary"]),
        ("Religion and income must not be stored. Keep pets.", ["pets"], ["religion", "income"]),
        ("Medical details should be excluded", [], ["medical"]),
        ("Exclude sensitive data like passwords", [], ["passwords", *SENSITIVE_TOPICS]),
        ("Evitare informazioni su salute e religione", [], ["salute", "religione"]),
    ],
)
def test_an_instruction_is_read_as_topics(instruction, favoured, excluded):
    assert topics_of(instruction) == (tuple(favoured), tuple(excluded))

import json
import re

import httpx

from tests.harness import Server
from tests.steward import Steward


def test_the_demo_tells_its_story_opens_the_console_and_can_be_told_again(server):
    with Server(server.home, command="demo") as demo:
        curl = next(line for line in demo.process.stdout if line.startswith("curl"))
        link = next(line for line in demo.process.stdout if "#link=" in line).strip().partition("#link=")[2]
        key, body = re.search(r"Bearer (\S+)'.* -d '(.*)'$", curl).groups()
        answer = httpx.post(f"{demo.url}/graphql", json=json.loads(body), headers={"Authorization": f"Bearer {key}"})
    caller, relative = re.split(r"─ [34]\. ", demo.output)[1:]
    assert "quiet hotels" in caller and "Gabriel Rossi" in relative and "hotels" not in relative
    assert "These 22 records are 11 people" in demo.output
    assert "quiet hotels" in answer.json()["data"]["context"]["text"]

    # The link and the session are in the graph, so another server takes them, and takes the link only once.
    steward = Steward(url=server.url)
    assert "Overused values" in steward.enter(link=link).text
    assert Steward(url=server.url).enter(link=link).status == 401
    profile = steward.get("/person", id="crm:1001").text
    for shown in ("Weak bridge", "Refused", "3835.00 USD", "Frequent travellers", "Oakland", "Japan Rail Pass"):
        assert shown in profile
    assert "Are these the same person?" in steward.get("/review").text
    assert "48 hours" in steward.get("/playground", id="phone:caller-7731", query="Can I cancel the hotel?").text

    again = server.command("demo", "--exit")
    assert again.returncode == 0 and steward.get("/person", id="crm:1001").text.count("Kyoto") == profile.count("Kyoto")

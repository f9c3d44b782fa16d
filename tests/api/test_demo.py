import json
import re

import httpx

from tests.harness import Server


def test_the_demo_tells_its_story_and_the_printed_command_works(server):
    with Server(server.home, command="demo") as demo:
        curl = next(line for line in demo.process.stdout if line.startswith("curl"))
        key, body = re.search(r"Bearer (\S+)'.* -d '(.*)'$", curl).groups()
        answer = httpx.post(f"{demo.url}/graphql", json=json.loads(body), headers={"Authorization": f"Bearer {key}"})
    caller, relative = re.split(r"─ [34]\. ", demo.output)[1:]
    assert "quiet hotels" in caller and "Gabriel Rossi" in relative and "hotels" not in relative
    assert "quiet hotels" in answer.json()["data"]["context"]["text"]


def test_the_demo_can_be_told_again(server):
    told = [server.command("demo", "--exit") for _ in range(2)]
    assert [each.returncode for each in told] == [0, 0] and told[0].stdout == told[1].stdout

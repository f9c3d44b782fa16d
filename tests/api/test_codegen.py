"""`kithgraph schema` feeds a stock code generator, whose client then works."""

import json
import os
import runpy
import subprocess
import sys
from pathlib import Path

from graphql import build_schema, introspection_from_schema
from sgqlc.endpoint.http import HTTPEndpoint
from sgqlc.operation import Operation

from tests.harness import KITHGRAPH
from tests.people import upsert


def test_a_client_generated_from_the_printed_schema_works(api, tmp_path):
    home, source, module = tmp_path / "home", tmp_path / "schema.json", tmp_path / "generated.py"
    printed = subprocess.run([KITHGRAPH, "schema"], env=os.environ | {"KITHGRAPH_HOME": str(home)}, capture_output=True)
    source.write_text(json.dumps(introspection_from_schema(build_schema(printed.stdout.decode()))))
    subprocess.run([Path(sys.executable).with_name("sgqlc-codegen"), "schema", source, module], check=True)
    upsert(api, "crm:1")

    operation = Operation(runpy.run_path(module)["Query"])
    operation.search_profiles(text="ada").nodes().unified_individual().first_name()
    answer = operation + HTTPEndpoint(f"{api.url}/graphql", {"Authorization": f"Bearer {api.key}"})(operation)

    assert answer.search_profiles.nodes[0].unified_individual.first_name == "Ada"
    assert not home.exists()

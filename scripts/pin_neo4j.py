"""Rewrites the pinned list of Neo4j's jars, as Maven resolves them. Needs mvn.

python scripts/pin_neo4j.py 5.26.30
"""

import argparse
import hashlib
import os
import subprocess
from pathlib import Path
from tempfile import TemporaryDirectory

LIST = Path(__file__).parent.parent / "engine" / "pinned" / "neo4j.txt"
GOAL = "org.apache.maven.plugins:maven-dependency-plugin:3.8.1:build-classpath"
PROJECT = """
<project>
  <modelVersion>4.0.0</modelVersion>
  <groupId>kithgraph</groupId><artifactId>pins</artifactId><version>1</version>
  <dependencies>
    <dependency><groupId>org.neo4j</groupId><artifactId>neo4j</artifactId><version>{version}</version></dependency>
  </dependencies>
</project>
"""


def resolve(version: str, folder: Path, repository: Path) -> list[Path]:
    (folder / "pom.xml").write_text(PROJECT.format(version=version))
    options = [f"-Dmaven.repo.local={repository}", "-DincludeScope=runtime", "-Dmdep.outputFile=classpath"]
    subprocess.run(["mvn", "--batch-mode", "--quiet", "--strict-checksums", *options, GOAL], cwd=folder, check=True)
    return [Path(jar) for jar in (folder / "classpath").read_text().split(os.pathsep)]


def describe(jar: Path, repository: Path) -> str:
    content = jar.read_bytes()
    return f"{hashlib.sha256(content).hexdigest()} {len(content)} {jar.relative_to(repository).as_posix()}\n"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("version")
    parser.add_argument("--repository", type=Path, help="a local Maven repository; by default a fresh one")
    arguments = parser.parse_args()
    with TemporaryDirectory() as folder:
        repository = (arguments.repository or Path(folder, "repository")).resolve()
        lines = [describe(jar, repository) for jar in resolve(arguments.version, Path(folder), repository)]
    heading = f"# org.neo4j:neo4j:{arguments.version} and what it needs at run time. Made by scripts/pin_neo4j.py.\n"
    LIST.write_text(heading + "".join(lines))
    print(f"Pinned {len(lines)} jars in {LIST}")


if __name__ == "__main__":
    main()

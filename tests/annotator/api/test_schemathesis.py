"""No input, fitting the schema or not, gets a server error."""

import os
import subprocess
import sys
from pathlib import Path

from annotator.projects.accounts import create_token
from tests.addresses import objects_of
from tests.servers import Server, shared_home

EXAMPLES = os.environ.get("TABLEGOLD_TEST_API_EXAMPLES", "5")


def configuration(objects):
    """Real ids, so that requests get past the look-up of their object."""
    lines = ["[parameters]", '"path.project" = "harbour"', '"path.slug" = "second"']
    lines += ['"path.old" = "first"', f'"path.judge" = {objects["judges"]}']
    for word, pk in objects.items():
        lines += ["[[operations]]", f"include-path-regex = '/{word}/\\{{id\\}}'"]
        lines.append(f'parameters = {{ "path.id" = {pk} }}')
    return "\n".join(lines)


def test_schemathesis_finds_no_server_error(transactional_db, lived_in, owner, tmp_path):
    (tmp_path / "schemathesis.toml").write_text(configuration(objects_of(lived_in)))
    key = create_token(user=owner.user, name="Schemathesis")
    # No worker runs, so the URLs that it invents for imports are never fetched.
    with Server(shared_home(), "serve", "--no-worker") as server:
        command = [
            *(Path(sys.executable).with_name("schemathesis"), "run", f"{server.url}/api/schema/"),
            *("--header", f"Authorization: Bearer {key}", "--checks", "not_a_server_error"),
            *("--phases", "coverage,fuzzing", "--max-examples", EXAMPLES, "--seed", "1"),
            *("--request-timeout", "120", "--suppress-health-check", "all", "--no-shrink"),
        ]
        run = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert run.returncode == 0, run.stdout[-8000:] + run.stderr

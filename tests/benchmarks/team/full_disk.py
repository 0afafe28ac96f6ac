"""A release on a disk that really fills: a small tmpfs in a mount namespace of our own."""

import json
import shutil
import subprocess
import sys

from tests.benchmarks.team.installation import API, Person, installation


def full_disk():
    command = ["unshare", "--map-root-user", "--mount", sys.executable, "-m", __name__]
    try:
        return json.loads(subprocess.check_output(command))
    except (OSError, subprocess.CalledProcessError) as error:
        return {"not_measured": str(error)}


def _release(owner):
    job = owner.call(f"{API}releases/", json={"name": "first", "allow_unresolved": True}).json()
    owner.wait_for_jobs(120)
    return owner.call(f"{API}jobs/{job['id']}/").json()


def _in_namespace():
    with installation(services=False) as site:
        files = site.home / "files"
        files.mkdir()
        subprocess.run(["mount", "-t", "tmpfs", "-o", "size=8m", "tmpfs", files], check=True)
        sessions = site.rows("build", 1000, 0)
        with site.running():
            owner = Person(site.server.port, sessions["owner"])
            filler = files / "filler"
            filler.write_bytes(bytes(shutil.disk_usage(files).free - 50_000))
            failed = _release(owner)
            filler.unlink()
            figures = {
                "error": failed["error"],
                "releases_listed": owner.call(f"{API}releases/").json()["count"],
                "files_left": sum(path.is_file() for path in files.rglob("*")),
                "with_space_again": _release(owner)["state"],
            }
        subprocess.run(["umount", files], check=True)
    return figures


if __name__ == "__main__":
    print(json.dumps(_in_namespace()))

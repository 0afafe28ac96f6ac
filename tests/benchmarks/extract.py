"""`tablegold extract` beside `pandas.read_html`, in CPU time."""

import gzip
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from tests.reference import reference_data

ROUNDS = 3
MODES = {
    "grid_only": ["--grid-only"],
    "grid_and_context": ["--grid-only", "--context"],
    "genuine": ["--roles", "none"],
    "full": [],
}

PANDAS = """
import contextlib, io, sys, time
import lxml.html, pandas
from extraction.sources.page import Page
from extraction.sources.reading import read_pages
pages = [page.content for page in read_pages(sys.argv[1:]) if isinstance(page, Page)]
start = time.process_time()
for page in pages:
    with contextlib.suppress(Exception):
        pandas.read_html(io.BytesIO(page), flavor="lxml")
print(len(pages), time.process_time() - start)
"""


def command(*arguments):
    """Wall seconds, CPU seconds with all workers, and the largest process in megabytes."""
    start = time.perf_counter()
    process = subprocess.Popen(
        [sys.executable, "-m", "annotator", "extract", *map(str, arguments)],
        stdout=subprocess.DEVNULL,
        stderr=subprocess.PIPE,
    )
    with process.stderr:
        messages = process.stderr.read().decode()
    _, status, usage = os.wait4(process.pid, 0)
    process.returncode = status
    assert status == 0, messages
    return time.perf_counter() - start, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024


def beside_pandas(paths, rounds):
    """Our whole command, start-up and output included, against pandas's calls alone."""
    seconds = {name: [] for name in ("pandas", *MODES)}
    for _ in range(rounds):
        printed = subprocess.check_output([sys.executable, "-W", "ignore", "-c", PANDAS, *paths])
        pages, took = map(float, printed.split())
        seconds["pandas"].append(took)
        for name, options in MODES.items():
            seconds[name].append(command(*paths, *options)[1])
    best = {name: min(values) for name, values in seconds.items()}
    return {
        "pages": int(pages),
        **{f"{name}_pages_per_s": round(pages / took, 1) for name, took in best.items()},
        **{f"{name}_x_pandas": round(best["pandas"] / best[name], 2) for name in MODES},
    }


def jobs_speedup(paths, rounds):
    """In wall time, with the start-up, which a second job cannot shorten."""
    walls = [[command(*paths, "--jobs", jobs)[0] for jobs in (1, 2)] for _ in range(rounds)]
    one, two = map(min, zip(*walls, strict=True))
    return round(one / two, 2)


def memory_on_warc(warc):
    """Copies of a WARC, each with hosts of its own so that no resource repeats."""
    records = gzip.decompress(warc.read_bytes())
    megabytes = {}
    with tempfile.TemporaryDirectory() as folder:
        for copies in (2, 20):
            path = Path(folder, f"{copies}.warc")
            with path.open("wb") as file:
                for copy in range(copies):
                    file.write(records.replace(b"archive.org", b"archi%02d.org" % copy))
            megabytes[copies] = command(path)[2]
    return {"warc_mb": round(megabytes[2]), "warc_10x_mb": round(megabytes[20])}


def run():
    data = reference_data()
    pages = data / "wang-hu" / "pages"
    small = Path(__file__).parents[1] / "extraction" / "tables" / "grids" / "span_basic.html"
    return {
        **beside_pandas([pages], ROUNDS),
        "jobs_2_speedup": jobs_speedup([pages], ROUNDS),
        "jobs_2_speedup_on_5_copies": jobs_speedup([pages] * 5, 1),
        "small_page_s": round(min(command(small)[0] for _ in range(ROUNDS)), 2),
        **memory_on_warc(data / "warc" / "aut_example.warc.gz"),
        "pages_zip": beside_pandas([data / "pages.zip"], 1),
        "warc_files": beside_pandas(sorted((data / "warc").iterdir()), 1),
    }

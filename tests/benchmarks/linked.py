"""Linked data: validity in a second parser, the documented queries, the scan, and memory."""

import json
import re
import resource
import socket
import subprocess
import sys
import tempfile
import time
import warnings
from collections import Counter
from contextlib import suppress
from pathlib import Path
from unittest import mock

import extruct
import pyoxigraph

from extraction.records.embedded.items import readers
from extraction.records.embedded.reading import NO_ADDRESS, decoded, read_embedded
from extraction.records.embedded.scan import SYNTAXES, syntaxes_in
from extraction.sources.page import Page
from extraction.sources.reading import read_pages
from tests.reference import reference_data

DOCS = Path(__file__).parents[2] / "docs" / "linked-data.md"

# What the pages themselves say, for each query of the docs in turn.
ANSWERS = [
    [("Braveheart", "178"), ("A City of Sadness", "157"), ("West Side Story", "152")],
    [
        ("The Viscount Gladstone (1854–1930)", "1914-09-08"),
        ("The Viscount Buxton (1853–1934)", "1920-11-17"),
        ("HRH Prince Arthur of Connaught (1883–1938)", "1924-01-21"),
    ],
    [
        ("Beringer Zinfandel Rose Stone Cellars lieblich / süß 2015", "7.49"),
        ("Happy Coffee SIDAMO Bio Bohnen", "27.90"),
        ("Villa Galaxy", "2400"),
        ("XADO Schmierfett Reparierend, Verschleiß 50%, 125 ml", "4.92"),
    ],
]

# A child inherits its parent's peak memory, so a small process stands in between.
LAUNCHER = """
import json, resource, subprocess, sys
subprocess.run([sys.executable, *sys.argv[1:]], check=True)
print(json.dumps(resource.getrusage(resource.RUSAGE_CHILDREN)), file=sys.stderr)
"""


def run():
    data = reference_data()
    return {
        "rdf": rdf([data / "wikipedia-tables.jsonl.gz", data / "pages.zip"]),
        "embedded": embedded([data / "pages.zip", *sorted((data / "warc").iterdir())]),
        "peak_megabytes": memory(data / "warc" / "aut_example.warc.gz"),
    }


def rdf(paths):
    """Oxigraph raises at the first line that is not strictly valid."""
    store = pyoxigraph.Store()
    with tempfile.TemporaryFile() as file:
        usage = _extract(paths, file)
        file.seek(0)
        store.load(file, pyoxigraph.RdfFormat.N_QUADS)
    queries = re.findall(r"```sparql\n(.*?)```", DOCS.read_text(), re.DOTALL)
    answers = [[(row[0].value, row[1].value) for row in store.query(each)] for each in queries]
    return {
        "quads": len(store),
        "graphs": len(list(store.named_graphs())),
        "cpu_seconds": round(usage.ru_utime + usage.ru_stime, 1),
        "answers": answers,
        "answers_match_the_pages": answers == ANSWERS,
    }


def memory(warc):
    peaks = {}
    with tempfile.TemporaryDirectory() as folder, tempfile.TemporaryFile() as file:
        for copies in (3, 30):
            path = Path(folder, f"{copies}.warc.gz")
            with path.open("wb") as joined:
                joined.writelines([warc.read_bytes()] * copies)
            peaks[f"{copies}_copies"] = _extract([path], file).ru_maxrss // 1024
    return peaks


def _extract(paths, file):
    """Run the command, and give what it and its workers used."""
    options = ["--format", "nquads", "--embedded"]
    command = [sys.executable, "-c", LAUNCHER, "-m", "annotator", "extract", *paths, *options]
    done = subprocess.run(command, stdout=file, stderr=subprocess.PIPE, text=True, check=True)
    return resource.struct_rusage(json.loads(done.stderr.splitlines()[-1]))


def embedded(paths):
    """Beside extruct on every page, with no scan. Neither side can open a connection."""
    pages = [page for page in read_pages(paths, scan=lambda _: True) if isinstance(page, Page)]
    peer_seconds = own_seconds = 0.0
    found, lost, passed = Counter(), Counter(), Counter()
    refused = mock.Mock(side_effect=OSError("no network in this benchmark"))
    with (
        mock.patch.object(socket, "getaddrinfo", refused),
        mock.patch.object(socket.socket, "connect", refused),
        warnings.catch_warnings(action="ignore"),
    ):
        for page in pages:
            markup, url = decoded(page)
            base = url or NO_ADDRESS
            start = time.process_time()
            theirs = extruct.extract(markup, base, syntaxes=list(SYNTAXES), errors="ignore")
            middle = time.process_time()
            read_embedded(page)
            peer_seconds += middle - start
            own_seconds += time.process_time() - middle

            syntaxes = syntaxes_in(page.content)
            passed.update(syntaxes)
            ours = _items(markup, base, syntaxes)
            for syntax, items in theirs.items():
                wanted = Counter(map(_canonical, items))
                found[syntax] += wanted.total()
                lost[syntax] += (wanted - ours[syntax]).total()
    return {
        "pages": len(pages),
        "pages_passed_by_scan": dict(passed),
        "items_of_extruct": dict(found),
        "items_lost": dict(lost),
        "connections_tried": refused.call_count,
        "extruct_seconds": round(peer_seconds, 2),
        "tablegold_seconds": round(own_seconds, 2),
        "speedup": round(peer_seconds / own_seconds, 2),
    }


def _items(markup, base, syntaxes):
    items = {syntax: Counter() for syntax in SYNTAXES}
    for syntax, read in readers(markup, base, syntaxes) if syntaxes else ():
        with suppress(Exception):
            items[syntax].update(map(_canonical, read()))
    return items


def _canonical(item):
    """Without the order of values and the random names of blank nodes."""
    if isinstance(item, dict):
        return tuple(sorted((key, repr(_canonical(value))) for key, value in item.items()))
    if isinstance(item, list):
        return tuple(sorted(repr(_canonical(each)) for each in item))
    return re.sub(r"^_:.*", "_:", item) if isinstance(item, str) else item

import gzip
import io
from random import Random

import pytest

from extraction.sources.page import Page
from extraction.sources.reading import read_stream
from extraction.tables.reading import read_tables
from tests.extraction.sources.files import SAVED, jsonl, tar_of, zip_of
from tests.extraction.sources.test_files import MHTML
from tests.extraction.sources.test_warc import RECORDS, WHOLE

GOLD = jsonl(
    {"page": "p.html", "table_index": 0, "grid": [["1"]], "spans": [], "roles": [["value"]]},
    {"relation": [["a"]], "url": "http://example.org/"},
    {"data": {"html": "<table>"}, "annotations": [{"result": [{"value": {"choices": ["no"]}}]}]},
)
FILES = {
    "zip": zip_of({**SAVED, "gold.jsonl": GOLD}),
    "tar": tar_of(SAVED)[:2560],
    "warc.gz": b"".join(gzip.compress(record, mtime=0) for record in RECORDS),
    "warc": WHOLE,
    "mhtml": MHTML,
    "jsonl": GOLD,
}
ROUNDS = 100


@pytest.mark.parametrize("suffix", FILES)
def test_a_damaged_file_gives_pages_or_problems_and_never_an_exception(suffix):
    random, tables = Random(0), 0
    for _ in range(ROUNDS):
        content = bytearray(FILES[suffix])
        for _ in range(random.randint(1, 4)):
            content[random.randrange(len(content))] = random.choice(b'\0\xff\n"9-[:; ')
        items = list(read_stream(io.BytesIO(content), f"file.{suffix}"))
        assert items != []
        tables += sum(len(list(read_tables(page))) for page in items if isinstance(page, Page))
    assert tables > 0

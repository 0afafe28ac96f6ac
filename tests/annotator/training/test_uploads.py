import gzip
import json

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from annotator.training.schedule import promote, start_upload
from extraction.errors import TablegoldError
from tests.annotator.training.samples import HEADED, add_gold, sites


@pytest.fixture
def upload(project, run_jobs):
    """The gold has the ids t0 to t7. Even ones are genuine, and t6 and t7 are on a test site."""
    add_gold(project, sites(3) + sites(1, test=True))

    def send(lines, trained_here=False, wrap=bytes):
        content = lines if isinstance(lines, bytes) else "\n".join(map(json.dumps, lines)).encode()
        file = SimpleUploadedFile("mine.jsonl", wrap(content))
        start_upload(project=project, file=file, name="Mine", trained_here=trained_here)
        return run_jobs()

    return send


def verdict_scores(job):
    return job.runs.get(task="genuine").scores


def test_output_of_extract_is_scored_for_both_tasks(upload):
    job = upload([{"id": f"t{n}", "genuine": True, "roles": HEADED} for n in (0, 2, 6, 99)])
    scores = verdict_scores(job)["validation"]
    assert (scores["true_genuine"], scores["false_layout"], scores["true_layout"]) == (2, 1, 3)
    assert job.runs.get(task="roles").scores["validation"]["tables"] == 2
    assert job.result["notes"] == ["1 line named no gold table."]
    with pytest.raises(TablegoldError, match="no model"):
        promote(run=job.runs.first())


def test_a_file_that_lists_layout_is_scored_on_its_own_lines(upload):
    job = upload([{"id": "t0", "genuine_probability": 0.8}, {"id": "t1", "genuine": False}])
    assert verdict_scores(job)["validation"]["tables"] == 2


def test_a_system_that_saw_the_gold_is_scored_on_test_sites_alone(upload):
    job = upload([{"id": f"t{n}", "genuine": n % 2 == 0} for n in range(8)], trained_here=True)
    assert list(verdict_scores(job)) == ["test"]
    assert job.runs.get().predictions.filter(saw_site=True).count() == 6


@pytest.mark.parametrize(
    "wrap",
    [
        gzip.compress,
        lambda content: b"\xef\xbb\xbf" + content,
        lambda content: content.replace(b"\n", b"\r\n\r\n"),
        lambda content: content.decode().encode("utf-16"),
    ],
)
def test_a_file_as_people_save_it(upload, wrap):
    lines = [{"id": "t0", "genuine": True}, {"id": "t1", "genuine": False}]
    assert verdict_scores(upload(lines, wrap=wrap)) == verdict_scores(upload(lines))


@pytest.mark.parametrize(
    ("lines", "message"),
    [
        (b"id,genuine", "mine.jsonl, line 1: It is not valid JSON"),
        ([{"id": "t0"}, [1]], "line 2: Each line must be a JSON object"),
        ([{"id": "t0", "roles": [["label"]]}], "shape (1, 1), but its grid (3, 3)"),
        ([{"id": "t0", "genuine_probability": 2}], "from 0 to 1"),
        ([{"id": "other", "genuine": True}], "answers for no gold table"),
        ([{"id": "t0", "label": "genuine"}], "answers for no gold table"),
        (gzip.compress(b'{"id": "t0"}\n' * 9)[:-9], "mine.jsonl: It is damaged"),
    ],
)
def test_a_bad_file_fails_with_the_cause(upload, lines, message):
    job = upload(lines)
    assert message in job.error
    assert not job.runs.exists()


def test_the_api_assumes_that_a_system_saw_the_gold(project, owner, client_of):
    form = {"file": SimpleUploadedFile("mine.jsonl", b"{}"), "name": "Mine"}
    client_of(owner).post(reverse("api-run-upload", args=[project.slug]), form)
    assert project.jobs.get().arguments["trained_here"] is True

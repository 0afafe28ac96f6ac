import io
import threading
import zipfile
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest
from django.core.files.base import ContentFile
from django.core.files.storage import default_storage

from annotator.corpus import importing
from annotator.corpus.loading import load_table
from annotator.jobs.running import cancel_job
from annotator.workflows import tasks
from annotator.workflows.uploading import start_import
from extraction.tables.display import table_document
from tests.annotator.tables import numbered_markup


@pytest.fixture
def finish(run_jobs):
    def run(job):
        run_jobs()
        job.refresh_from_db()
        assert job.state == "done", job.error
        return job.result

    return run


@pytest.fixture
def site(tmp_path):
    """A site of our own, on loopback."""
    (tmp_path / "a.html").write_text("<link rel=stylesheet href=a.css>" + numbered_markup(1))
    (tmp_path / "a.css").write_text("td { color: teal }")
    asked = []

    class Handler(SimpleHTTPRequestHandler):
        def log_message(self, *arguments):
            asked.append(self.path)

    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Handler, directory=tmp_path)) as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}", asked
        server.shutdown()


def zipped(count):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        for number in range(count):
            archive.writestr(f"{number}.html", numbered_markup(number))
    return ContentFile(content.getvalue(), "pages.zip")


def test_uploads_are_imported_and_then_deleted(project, finish):
    job = start_import(project=project, files=[zipped(3)])
    result = finish(job)

    assert (result["new_tables"], result["complete"]) == (3, True)
    assert project.occurrences.earliest("pk").given_id == "pages.zip/0.html#0"
    assert not default_storage.exists(job.arguments["uploads"][0])


def test_uploads_are_read_from_a_storage_that_is_no_folder(project, finish, settings):
    memory = {"BACKEND": "django.core.files.storage.InMemoryStorage"}
    settings.STORAGES = settings.STORAGES | {"default": memory}
    assert finish(start_import(project=project, files=[zipped(2)]))["new_tables"] == 2


def test_the_files_of_a_cancelled_import_go_with_the_next_one(project):
    job = start_import(project=project, files=[zipped(1)])
    cancel_job(job)
    start_import(project=project, html=numbered_markup(1))
    assert not default_storage.exists(job.arguments["uploads"][0])


def test_a_large_upload_is_shared_out(project, finish, monkeypatch):
    monkeypatch.setattr(tasks, "SHARE_BYTES", 1000)
    monkeypatch.setattr(importing, "BLOCK_PAGES", 4)
    job = start_import(project=project, files=[zipped(10)])

    assert finish(job)["found"] == project.tables.count() == 10
    assert job.parts.count() > 1


def test_pasted_markup_keeps_its_text_whatever_it_says_of_its_encoding(project, finish):
    markup = '<meta charset="shift_jis"><table><td>Cádiz 港</table>'
    results = [finish(start_import(project=project, html=markup)) for _ in range(2)]

    assert project.tables.get().rows == [["Cádiz 港"]]
    assert [result["new_occurrences"] for result in results] == [1, 0]


def test_urls_are_fetched_with_their_styles_if_the_operator_allows(project, finish, site, settings):
    settings.ALLOW_PRIVATE_ADDRESSES = True
    result = finish(start_import(project=project, urls=f"{site[0]}/a.html"))

    assert result["complete"]
    assert project.occurrences.get().url == f"{site[0]}/a.html"
    assert "teal" in table_document(load_table(project.tables.get().pk))


def test_a_loopback_address_is_refused_by_default(project, finish, site):
    url, asked = site
    result = finish(start_import(project=project, urls=f"{url}/a.html"))

    assert (result["failed"], result["complete"], asked) == (1, False, [])

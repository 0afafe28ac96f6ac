from io import BytesIO

import pytest
from django.urls import reverse
from PIL import Image

from annotator.corpus.loading import load_tables
from annotator.corpus.rendering import screenshot_of, start_rendering, with_renderings
from annotator.models import Rendering
from annotator.workflows.projects import create_project
from extraction.rendering import rendering
from extraction.rendering.renderer import Renderer, RenderError
from tests.annotator.tables import add_tables


@pytest.fixture
def failing(monkeypatch):
    """In place of the browser: pages in this list fail, and the others give a small picture."""
    names, picture = [], BytesIO()
    Image.new("RGB", (4, 4)).save(picture, "PNG")

    def render(self, tables, screenshots):
        if tables[0].id in names:
            raise RenderError("It hung.")
        return [rendering.Rendering(rendering.Box(0, 0, 4, 4), {}, picture.getvalue())]

    monkeypatch.setattr(Renderer, "render", render)
    return names


def test_the_job_keeps_styles_and_pictures_of_the_tables_in_rounds(
    project, owner, client_of, run_jobs
):
    (table,), (unsampled,) = add_tables(project), add_tables(project, queue=False)
    client = client_of(owner)

    client.post(reverse("start-rendering", args=[project.slug]))

    assert run_jobs().result["rendered"] == 1
    loaded = dict(with_renderings(load_tables([table.pk, unsampled.pk]), screenshots=True))
    found = rendering.rendering_of(loaded[table.pk])
    assert (len(found.cells), found.screenshot) == (9, screenshot_of(table.pk))
    assert rendering.rendering_of(loaded[unsampled.pk]) is None

    address = reverse("table-thumbnail", args=[project.slug, table.pk])
    assert Image.open(BytesIO(client.get(address).getvalue())).format == "WEBP"
    assert address in client.get(reverse("rendering", args=[project.slug])).text


def test_a_failed_page_spares_the_others_and_is_tried_again(project, run_jobs, failing):
    first, *_ = add_tables(project, 3)
    failing.append("t0")

    assert start_rendering(project=project) == start_rendering(project=project)
    assert run_jobs().result["summary"] == "Tables rendered: 2. Failed: 1."
    assert Rendering.objects.get(table=first).error == "It hung."

    failing.clear()
    start_rendering(project=project)
    assert run_jobs().result["summary"] == "Tables rendered: 1."


def test_a_large_job_is_shared_out(project, run_jobs, failing, monkeypatch):
    monkeypatch.setattr("annotator.corpus.rendering.TABLES_A_SHARE", 2)
    add_tables(project, 5)
    failing.append("t3")
    start_rendering(project=project)

    job = run_jobs()

    assert (job.parts.count(), job.result["rendered"], job.result["failed"]) == (3, 4, 1)
    assert Rendering.objects.filter(error="").count() == 4


def test_without_a_browser_the_page_and_the_job_say_what_is_missing(
    project, owner, client_of, run_jobs, monkeypatch
):
    add_tables(project)
    monkeypatch.setenv("TABLEGOLD_CHROMIUM", "nowhere")
    start_rendering(project=project)

    assert "TABLEGOLD_CHROMIUM is set to nowhere" in run_jobs().error
    assert "nowhere" in client_of(owner).get(reverse("rendering", args=[project.slug])).text
    assert not Rendering.objects.exists()


def test_pictures_are_for_those_who_may_see_the_table(
    project, new_member, outsider, client_of, run_jobs, failing
):
    (table,) = add_tables(project)
    start_rendering(project=project)
    run_jobs()
    other = create_project(name="Other")

    def status(who, slug=project.slug):
        response = client_of(who).get(reverse("table-screenshot", args=[slug, table.pk]))
        response.getvalue()
        return response.status_code

    assert [status(who) for who in (new_member("viewer"), new_member(), outsider)] == [
        200,
        403,
        404,
    ]
    assert status(new_member("owner", project=other), other.slug) == 404
    start = reverse("start-rendering", args=[project.slug])
    assert client_of(new_member("viewer")).post(start).status_code == 403

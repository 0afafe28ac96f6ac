"""A clusterer's steps on one table."""

from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import path

from annotator.models import Member, Run
from annotator.projects.rights import Right
from annotator.training.explaining import CLUSTERERS, Explained, explain_table, latest_trained
from annotator.web.access import member_view
from annotator.web.comparison import runs_in
from annotator.web.explain_pictures import MOST_COLUMNS, MOST_ROWS, cluster_rows, matrix_picture
from annotator.web.run_views import record_preview

RECORDS_SHOWN = 10


@member_view(Right.VIEW)
def explain_page(request: HttpRequest, member: Member, pk: int) -> HttpResponse:
    """`?run=` names a model. Without it, `?method=` runs untrained, or as last trained."""
    table = get_object_or_404(member.project.tables.defer("html"), pk=pk)
    run = next(iter(runs_in(request.GET, member.project)), None)
    method = run.method if run else request.GET.get("method", CLUSTERERS[0])
    if method not in CLUSTERERS or (run and run.kind != Run.Kind.TRAINED):
        raise Http404(f"Only {' and '.join(CLUSTERERS)} have steps to show.")
    trained = {name: latest_trained(member, name) for name in CLUSTERERS}
    if run:
        trained[method] = run
    elif "untrained" not in request.GET:
        run = trained[method]

    context = {"table": table, "method": method, "run": run, "trained": trained}
    if explained := explain_table(member=member, table=table, method=method, run=run):
        context |= _pictures(explained)
    return render(request, "explain/page.html", context)


def _pictures(explained: Explained) -> dict[str, Any]:
    explanation = explained.explanation
    steps = explanation.steps
    height, width = steps.outline.shape
    return {
        "explanation": explanation,
        "rendered": explained.rendered,
        "matrix": matrix_picture(explanation.problem),
        "raw": cluster_rows(explanation, steps.raw),
        "denoised": cluster_rows(explanation, steps.denoised),
        "moved": int((steps.raw != steps.denoised).sum()),
        "clipped": height > MOST_ROWS or width > MOST_COLUMNS,
        "records": record_preview(explained.records, RECORDS_SHOWN),
    }


urlpatterns = [path("tables/<int:pk>/explain/", explain_page, name="explain")]

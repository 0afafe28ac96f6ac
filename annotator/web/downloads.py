"""Gold as a download, for pages and the API alike."""

from tempfile import TemporaryFile

from django.http import FileResponse, HttpRequest
from django.urls import reverse

from annotator.judging.exposure import record_exposure
from annotator.models import Exposure, Member, Project, Release
from annotator.releases.building import file_stem
from annotator.releases.exporting import export_gold
from annotator.releases.formats import FORMATS
from annotator.releases.ledger import RELEASED, read_ledger


def export_response(member: Member, format: str, *, everything: bool = False) -> FileResponse:
    """The file is written before it is sent, so that a failure never looks like a short file."""
    project, kind = member.project, FORMATS[format]
    file = TemporaryFile()  # noqa: SIM115
    try:
        report = export_gold(
            project=project, file=file, format=format, everything=everything, member=member
        )
    except BaseException:
        file.close()
        raise
    file.seek(0)
    stem = project.slug if kind.suffix == f".{format}" else f"{project.slug}-{format}"
    return FileResponse(
        file,
        as_attachment=True,
        filename=stem + kind.suffix,
        content_type=kind.media_type,
        headers={"Tablegold-Unresolved": report.unresolved},
    )


def release_response(member: Member, release: Release) -> FileResponse:
    ledger = read_ledger(release)
    gold = [account.table_id for account in ledger if account.outcome == RELEASED]
    record_exposure(member=member, table_ids=gold, shown=Exposure.Shown.GOLD)
    answered = [each.table_id for each in ledger if each.answers and each.outcome != RELEASED]
    record_exposure(member=member, table_ids=answered, shown=Exposure.Shown.ANSWER)
    return FileResponse(
        release.archive.open("rb"), as_attachment=True, filename=f"{file_stem(release)}.zip"
    )


def default_url(request: HttpRequest, project: Project) -> str:
    """Croissant requires an address, and until a release is published it has only this one."""
    return request.build_absolute_uri(reverse("releases", args=[project.slug]))

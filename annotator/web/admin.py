"""Projects in the Django admin."""

from django.contrib import admin, messages
from django.db.models import QuerySet
from django.http import HttpRequest
from django.urls import reverse
from django.utils.html import format_html

from annotator.models import Project
from annotator.training.schedule import start_retraining
from extraction.errors import TablegoldError

admin.site.site_header = admin.site.site_title = "Tablegold admin"


@admin.register(Project)
class ProjectAdmin(admin.ModelAdmin):  # type: ignore[type-arg]
    list_display = ["name", "task", "consensus", "created"]
    fields = ["name", "description"]
    actions = ["retrain"]

    @admin.action(description="Retrain the selected projects", permissions=["change"])
    def retrain(self, request: HttpRequest, projects: QuerySet[Project]) -> None:
        for project in projects:
            try:
                job = start_retraining(project=project)
            except TablegoldError as error:
                self.message_user(request, f"{project.name}: {error}", messages.WARNING)
            else:
                link = reverse("job", args=[project.slug, job.pk])
                text = '{} is retraining. <a href="{}">Follow its progress</a>.'
                self.message_user(request, format_html(text, project.name, link))

    # The app's own pages do these: a new project needs its round, a deleted one leaves files.
    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Project | None = None) -> bool:
        return False

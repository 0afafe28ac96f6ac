"""Projects in the Django admin."""

from django.contrib import admin
from django.http import HttpRequest

from annotator.models import Project

admin.site.site_header = admin.site.site_title = "Tablegold admin"


@admin.register(Project)
class ProjectAdmin(admin.ModelAdmin):  # type: ignore[type-arg]
    list_display = ["name", "task", "consensus", "created"]
    fields = ["name", "description"]

    # The app's own pages do these: a new project needs its round, a deleted one leaves files.
    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Project | None = None) -> bool:
        return False

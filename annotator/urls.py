"""Every address of the app. Each module's `urlpatterns` lie below one project's address."""

from django.contrib import admin
from django.urls import include, path

PROJECT_PAGES = [
    "annotator.web.importing",
    "annotator.web.corpus",
    "annotator.web.rendering",
    "annotator.web.overview",
    "annotator.web.project_settings",
    "annotator.web.desk",
    "annotator.web.frames",
    "annotator.web.rounds",
    "annotator.web.guidelines",
    "annotator.web.agreement",
    "annotator.web.judges",
    "annotator.web.adjudication",
    "annotator.web.members",
    "annotator.web.runs",
    "annotator.web.comparison",
    "annotator.web.learning",
    "annotator.web.suspects",
    "annotator.web.sweep",
    "annotator.web.trial",
    "annotator.web.explain",
    "annotator.web.linked",
    "annotator.web.releases",
    "annotator.web.jobs",
]

PROJECT_API = [
    "annotator.api.corpus",
    "annotator.api.judging",
    "annotator.api.rounds",
    "annotator.api.agreement",
    "annotator.api.adjudication",
    "annotator.api.members",
    "annotator.api.runs",
    "annotator.api.linked",
    "annotator.api.releases",
    "annotator.api.jobs",
]

urlpatterns = [
    path("", include("annotator.web.projects")),
    path("", include("annotator.web.accounts")),
    path("health/", include("annotator.web.health")),
    *[path("projects/<str:project>/", include(module)) for module in PROJECT_PAGES],
    path("api/", include("annotator.api.projects")),
    path("api/", include("annotator.api.schema")),
    *[path("api/projects/<str:project>/", include(module)) for module in PROJECT_API],
    path("admin/", admin.site.urls),
]

handler404 = "annotator.web.errors.not_found"
handler500 = "annotator.web.errors.server_error"

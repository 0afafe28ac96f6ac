"""The OpenAPI schema and its browsable form."""

from django.contrib.auth.decorators import login_required
from django.urls import path
from django.views.generic import TemplateView
from drf_spectacular.views import SpectacularJSONAPIView

docs = login_required(TemplateView.as_view(template_name="api_docs.html"))

urlpatterns = [
    path("schema/", SpectacularJSONAPIView.as_view(), name="api-schema"),
    path("docs/", docs, name="api-docs"),
]

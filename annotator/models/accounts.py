from django.conf import settings
from django.db import models


class ApiToken(models.Model):
    """Lets a script act as its user. Only a digest of the key is kept."""

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="api_tokens")
    name = models.CharField(max_length=100)
    digest = models.CharField(max_length=64, unique=True)
    created = models.DateTimeField(auto_now_add=True)

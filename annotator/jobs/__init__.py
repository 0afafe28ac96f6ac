"""Background work: Celery, job rows and progress."""

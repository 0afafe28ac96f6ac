"""Starting Django, for the subcommands that need a database."""

import os

from extraction.errors import TablegoldError


def start_django() -> None:
    """Load the app, and set up or upgrade the home. Import models only after this."""
    import django

    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "annotator.settings")
    django.setup()

    from django.conf import settings
    from django.core.management import call_command
    from django.db import DatabaseError, connection
    from django.db.migrations.executor import MigrationExecutor

    from annotator.home import setup_lock

    try:
        with setup_lock(settings.HOME):
            executor = MigrationExecutor(connection)
            if executor.migration_plan(executor.loader.graph.leaf_nodes()):
                call_command("migrate", verbosity=0, skip_checks=True)
    except DatabaseError as error:
        name = connection.settings_dict["NAME"]
        raise TablegoldError(f"The database {name} cannot be opened: {error}") from error

import pytest
from django.apps import apps

from annotator.models import Judgment
from annotator.projects.deleting import delete_project
from annotator.projects.files import stored_files
from annotator.workflows.projects import create_project
from extraction.errors import TablegoldError
from tests.annotator.tables import add_tables


def row_counts():
    models = apps.get_app_config("annotator").get_models(include_auto_created=True)
    return {model.__name__: model.objects.count() for model in models}


def test_deleting_takes_the_typed_name(project):
    with pytest.raises(TablegoldError, match="type the name “Harbour”"):
        delete_project(project=project, confirmation="yes")
    project.refresh_from_db()


def test_deleting_leaves_nothing_of_the_project_and_all_of_another(request, db):
    add_tables(create_project(name="Other"), 3)
    before = row_counts()
    project = request.getfixturevalue("lived_in")
    assert list(stored_files(f"projects/{project.pk}"))

    delete_project(project=project, confirmation="Harbour")
    assert row_counts() == before
    assert list(stored_files(f"projects/{project.pk}")) == []


def test_deleting_an_account_keeps_its_judgments_and_the_gold(lived_in):
    judge = lived_in.members.filter(role="judge").first()
    before = row_counts()
    judge.user.delete()
    assert row_counts() == before
    assert Judgment.objects.filter(assignment__judge=judge).count() == 4

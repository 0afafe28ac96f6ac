import pytest
from hypothesis import HealthCheck, settings

from tests.reference import VARIABLE, has_reference_data, reference_data

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    max_examples=60,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def reference():
    if not has_reference_data():
        pytest.skip(f"{VARIABLE} is not set")
    return reference_data()


@pytest.fixture
def project(db):
    from annotator.workflows.projects import create_project

    return create_project(name="Harbour")


@pytest.fixture
def new_member(project, django_user_model):
    """`new_member("judge")` adds a person with an account to the project."""
    from annotator.projects.members import add_member

    def add(role="judge", name=None, project=project):
        name = name or f"{role}-{django_user_model.objects.count() + 1}"
        user = django_user_model.objects.create_user(name)
        return add_member(project=project, user=user, role=role)

    return add


@pytest.fixture
def owner(new_member):
    return new_member("owner")


@pytest.fixture
def outsider(db, django_user_model):
    """A user who is in no project."""
    return django_user_model.objects.create_user("outsider")


@pytest.fixture
def client_of(db):
    """`client_of(member or user)` is signed in. For JSON, pass `content_type`."""
    from django.test import Client

    def sign_in(who):
        client = Client()
        client.force_login(getattr(who, "user", who))
        return client

    return sign_in


@pytest.fixture
def run_jobs(db):
    """Does a worker's part: runs every queued job, and gives the last one."""
    from annotator.jobs.running import run_job
    from annotator.models import Job

    def run():
        while job := Job.objects.filter(state=Job.State.QUEUED).order_by("pk").first():
            run_job(job.pk)
        return Job.objects.filter(parent=None).order_by("pk").last()

    return run


@pytest.fixture
def lived_in(project, owner, new_member):
    from tests.annotator.lived_in import live_in

    return live_in(project, owner=owner, judges=[new_member("judge"), new_member("judge")])

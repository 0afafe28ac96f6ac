import csv
import errno
import io
import json
import zipfile
from hashlib import sha256

import pytest
from django.core.files.base import ContentFile
from django.core.files.storage import default_storage
from django.utils import timezone

from annotator.corpus.grouping import regroup
from annotator.corpus.splits import split_of
from annotator.gold.adjudication import decide, exclude_table
from annotator.gold.settling import settle
from annotator.jobs.running import cancel_job
from annotator.judging.answers import Answer, imported_round, store_answers
from annotator.models import Rendering
from annotator.releases import building
from annotator.releases.ledger import compare_releases
from annotator.releases.options import ReleaseOptions
from annotator.releases.tasks import start_release
from annotator.workflows.importing import import_paths
from annotator.workflows.projects import create_project
from extraction.errors import TablegoldError
from extraction.labels import Labels
from tests.annotator.tables import add_tables, numbered_markup

SITE = {split_of(f"s{number}.example"): f"s{number}.example" for number in range(50)}


@pytest.fixture(autouse=True)
def own_files(settings, tmp_path):
    settings.MEDIA_ROOT = tmp_path / "files"


@pytest.fixture
def release(project, run_jobs):
    def make(name="1.0", **options):
        job = start_release(project=project, options=ReleaseOptions(name, **options))
        run_jobs()
        job.refresh_from_db()
        assert job.state == "done", job.error
        return job.release

    return make


def files_of(release):
    with release.archive.open("rb") as file, zipfile.ZipFile(file) as archive:
        return {name.partition("/")[2]: archive.read(name) for name in archive.namelist()}


def ids_by_split(release):
    return {
        path.removeprefix("jsonl/").removesuffix(".jsonl"): [
            json.loads(line)["id"] for line in content.splitlines()
        ]
        for path, content in files_of(release).items()
        if path.startswith("jsonl/")
    }


def gold(name, split, **more):
    return {"id": name, "site": SITE[split], "genuine": True, **more}


def judge(project, table, members, *verdicts):
    pairs = zip(members, verdicts, strict=True)
    answers = [Answer(table.pk, member.pk, Labels(verdict)) for member, verdict in pairs]
    store_answers(round=project.rounds.get(), answers=answers, reason="random")
    settle(project=project, table_ids=[table.pk])


def stored_files(project):
    return default_storage.listdir(f"projects/{project.pk}/releases")[1]


def test_duplicates_across_splits_and_assisted_gold_stay_out_of_the_test_split(project, release):
    twice = {"html": numbered_markup(99)}
    add_tables(
        project,
        [
            *(gold("a", "test", **twice), gold("b", "train", **twice), gold("c", "test")),
            *(gold("d", "test", origin="assisted"), gold("e", "validation", origin="assisted")),
        ],
    )

    assert ids_by_split(release()) == {
        "train": ["b"],
        "validation": ["e"],
        "test": ["c"],
        "withheld": ["a", "d"],
    }
    assert ids_by_split(release("2.0", assisted_in_test=True))["test"] == ["c", "d"]


def test_every_sampled_table_is_accounted_for(project, owner, release):
    _, excluded, _ = add_tables(project, [gold("a", "train"), {"id": "b"}, {"id": "c"}])
    add_tables(project, [{"id": "never sampled"}], queue=False)
    exclude_table(member=owner, table=excluded, reason="Unreadable")

    with pytest.raises(TablegoldError, match="1 unresolved table"):
        release()
    made = release(allow_unresolved=True)

    ledger = csv.DictReader(io.StringIO(files_of(made)["ledger.csv"].decode()))
    assert [(row["id"], row["outcome"], row["reason"]) for row in ledger] == [
        ("a", "released", ""),
        ("b", "excluded", "Unreadable"),
        ("c", "unresolved", "still to be judged"),
    ]
    assert "| Sampled in all | 3 |" in made.card


def test_a_table_that_turns_up_while_the_job_waits_needs_the_confirmation_too(project, run_jobs):
    add_tables(project, [gold("a", "train")])
    start_release(project=project, options=ReleaseOptions("1.0"))
    add_tables(project)

    assert "unresolved" in run_jobs().error
    assert not project.releases.exists()


def test_checksums_cover_every_file(project, release):
    add_tables(project, [gold("a", "train"), gold("b", "test")])
    made = release()
    files = files_of(made)

    sums = dict(line.split("  ")[::-1] for line in files.pop("SHA256SUMS").decode().splitlines())
    assert sums == {path: sha256(content).hexdigest() for path, content in files.items()}
    metadata = json.loads(files["croissant.json"])
    assert all(sums[each["contentUrl"]] == each["sha256"] for each in metadata["distribution"])
    with made.archive.open("rb") as file:
        assert sha256(file.read()).hexdigest() == made.sha256


def test_the_same_gold_gives_the_same_bytes(project, release, monkeypatch):
    add_tables(project, [gold("a", "train", roles=[["label"] * 3, *[["value"] * 3] * 2])])
    now = timezone.now()
    monkeypatch.setattr(timezone, "now", lambda: now)
    first = release()
    project.releases.all().delete()

    assert release().sha256 == first.sha256


def test_a_name_is_used_once_and_the_grouping_then_stays(project, release):
    add_tables(project, [gold("a", "train")])
    release()
    with pytest.raises(TablegoldError, match="already a release"):
        release()
    with pytest.raises(TablegoldError, match="has releases"):
        regroup(project=project, grouping="page")


def test_judges_appear_under_pseudonyms_unless_names_are_asked_for(project, new_member, release):
    judges = [new_member(name="Imogen"), new_member(name="Jerome")]
    for table, verdict in zip(add_tables(project, 2), (True, False), strict=True):
        judge(project, table, judges, verdict, verdict)

    files = files_of(release())
    answers = [json.loads(line) for line in files["answers.jsonl"].splitlines()]
    assert [answer["genuine"] for answer in answers] == [True, True, False, False]
    assert len({answer["judge"] for answer in answers}) == 2
    assert not any(b"Imogen" in content for content in files.values())
    assert b"| Genuine or layout | 2 | 1.000 |" in files["README.md"]

    assert b"Imogen" in files_of(release("2.0", answers="names"))["answers.jsonl"]
    assert "answers.jsonl" not in files_of(release("3.0", answers="none"))


def test_the_card_claims_no_overlap_or_guideline_for_imported_answers(project, release):
    judges = [project.members.create(name=name).pk for name in "ab"]
    ids = [table.pk for table in add_tables(project, 3, queue=False)]
    verdicts = [(True, True), (True, False), (False, False)]
    answers = [
        Answer(pk, judge, Labels(verdict))
        for pk, said in zip(ids, verdicts, strict=True)
        for judge, verdict in zip(judges, said, strict=True)
    ]
    store_answers(round=imported_round(project), answers=answers)
    settle(project=project, table_ids=ids)

    card = release(allow_unresolved=True).card
    assert "| 2. Imported answers | main | 3 | – | – | – | – |" in card
    assert "agreement on each class: genuine 0.667, layout 0.667." in card


def test_the_metadata_has_every_field_that_croissant_requires(project, release):
    add_tables(project, [gold("a", "train")])
    metadata = json.loads(files_of(release())["croissant.json"])
    required = "@context @type conformsTo name description license url creator datePublished"
    assert [key for key in required.split() if not metadata[key]] == []


def test_rdf_is_released_on_request(project, release):
    add_tables(project, [gold("a", "train")])
    assert "turtle/train.ttl" not in files_of(release())
    assert "turtle/train.ttl" in files_of(release("2.0", formats=["turtle"]))


def test_users_text_stays_text_in_the_card(project, release):
    add_tables(project, [gold("a", "train") | {"site": "a|b\n# <img src=x>"}])
    assert r"| a\|b \# \<img src=x\> | 1 |" in release().card


def test_screenshots_lie_in_folders_by_split_and_class(project, release):
    table, _ = add_tables(project, [gold("a", "test"), gold("b", "test")])
    Rendering(table=table).screenshot.save("a.png", ContentFile(b"picture"))

    images = {
        p: c for p, c in files_of(release(screenshots=True)).items() if p.startswith("images")
    }
    assert images == {f"images/test/genuine/{table.digest}.png": b"picture"}


def test_a_release_imports_as_it_is(project, release):
    add_tables(project, [gold("a", "train"), gold("b", "test", genuine=False)])
    copy = create_project(name="Copy")
    report = import_paths(project=copy, paths=[release().archive.path])

    assert (report.found, report.failures, report.skips) == (2, [], [])
    assert dict(copy.occurrences.values_list("given_id", "table__gold__genuine")) == {
        "a": True,
        "b": False,
    }


def test_a_full_disk_leaves_nothing_behind(project, run_jobs, release, monkeypatch):
    def fill_up(name):
        raise OSError(errno.ENOSPC, "No space left on device")

    add_tables(project, [gold("a", "train")])
    start_release(project=project, options=ReleaseOptions("1.0"))
    with monkeypatch.context() as patch:
        patch.setattr(building, "_reach_the_disk", fill_up)
        assert "disk is full" in run_jobs().error

    assert (project.releases.count(), stored_files(project)) == (0, [])
    assert release().name == "1.0"


def test_a_job_that_is_cancelled_at_the_end_publishes_nothing(project, run_jobs, monkeypatch):
    add_tables(project, [gold("a", "train")])
    job = start_release(project=project, options=ReleaseOptions("1.0"))
    monkeypatch.setattr(building, "_reach_the_disk", lambda name: cancel_job(job))
    run_jobs()

    assert (project.releases.count(), stored_files(project)) == (0, [])


def test_what_a_crash_left_is_cleared_and_releases_are_not(project, release):
    add_tables(project, [gold("a", "train")])
    first = release()
    default_storage.save(f"projects/{project.pk}/releases/{first.job_id}-x.zip", ContentFile(b"PK"))
    release("2.0")

    assert len(stored_files(project)) == 4
    assert ids_by_split(first) == {"train": ["a"]}


def test_changes_between_releases(project, owner, release):
    roles = [["label"] * 3, *[["value"] * 3] * 2]
    lines = [gold(name, "train", roles=roles) for name in "abcd"]
    _, flipped, edited, dropped = add_tables(project, lines)
    old = release()

    decide(member=owner, table=flipped, labels=Labels(False))
    decide(member=owner, table=edited, labels=Labels(True, None, "LLLLVVVVV"))
    exclude_table(member=owner, table=dropped, reason="Spam")
    [added] = add_tables(project, [gold("e", "test")])
    difference = compare_releases(old, release("2.0"))

    assert [(change.kind, change.table_id, change.slots) for change in difference.changes] == [
        ("verdict", flipped.pk, []),
        ("roles", edited.pk, [3]),
        ("removed", dropped.pk, []),
        ("added", added.pk, []),
    ]
    assert difference.unchanged == 1
    assert ids_by_split(old) == {"train": list("abcd")}

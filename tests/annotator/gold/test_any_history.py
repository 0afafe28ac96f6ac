"""Whatever happens, in any order, the stored gold is what the records alone give."""

from django.db import transaction
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from annotator.gold.adjudication import decide, exclude_table, withdraw_decision
from annotator.gold.choices import change_consensus, exclude_judge
from annotator.gold.settling import settle
from annotator.judging.exposure import record_exposure
from annotator.models import Assignment, Gold, Table
from annotator.workflows.submitting import skip
from extraction.labels import Labels
from tests.annotator.gold.steps import hand, import_labels, new_round, roles, say, state
from tests.annotator.tables import add_tables

MARKUP = "<table><tr><td colspan=2>a<td><tr><td>b<td>c<td>d</table>"
COUNTED = [0, 3, 4, 5]

OPINIONS = st.sampled_from(
    [Labels(False), Labels(True)]
    + [roles(codes) for codes in ("LLLVVV", "LLLVVV", "LLVVVV", "LLLLVV", "LL....")]
)
JUDGE = st.integers(0, 3)
ANSWER = st.tuples(st.just("say"), JUDGE, OPINIONS, st.sampled_from("-----AF"), st.integers(0, 3))
OTHER = st.one_of(
    st.tuples(st.sampled_from(["expose", "skip", "toggle"]), JUDGE),
    st.tuples(st.just("import"), OPINIONS, st.sampled_from([None, "assisted"])),
    st.tuples(st.just("decide"), OPINIONS | st.sampled_from(["exclude", "withdraw"])),
    st.tuples(
        st.just("round"), st.sampled_from(["main", "pilot"]), st.booleans(), st.integers(1, 3)
    ),
    st.tuples(
        st.just("rule"), st.sampled_from(["unanimous", "majority", "dawid-skene"]), st.booleans()
    ),
)
STEPS = st.lists(
    st.sampled_from([ANSWER, ANSWER, OTHER]).flatmap(lambda step: step), min_size=5, max_size=14
)


class World:
    def __init__(self, owner, judges, table):
        self.owner, self.judges, self.table, self.project = owner, judges, table, owner.project
        self.rounds = [self.project.rounds.get()]
        self.decision = None
        self.imports = []

    def do_say(self, judge, labels, manner, age):
        round = self.rounds[0 if age == 3 else -1]
        options = {"assisted": manner == "A", "flagged": manner == "F"}
        say(self.judges[judge], self.table, labels, round, **options)

    def do_expose(self, judge):
        record_exposure(member=self.judges[judge], table_ids=[self.table.pk], shown="prediction")

    def do_skip(self, judge):
        assignment = hand(self.judges[judge], self.table, self.rounds[-1])
        skip(member=self.judges[judge], assignment_id=assignment.pk, reason="Hard")

    def do_toggle(self, judge):
        exclude_judge(judge=self.judges[judge], excluded=not self.judges[judge].excluded)

    def do_import(self, labels, origin):
        import_labels(self.table, labels, origin)
        self.imports.append(labels)

    def do_decide(self, choice):
        at = {"member": self.owner, "table": self.table}
        if choice == "exclude":
            exclude_table(**at, reason="Spam")
        elif choice != "withdraw":
            decide(**at, labels=choice)
        elif self.decision:
            withdraw_decision(**at)
        self.decision = None if choice == "withdraw" else choice

    def do_round(self, kind, supersedes, overlap):
        self.rounds.append(new_round(self.table, kind=kind, supersedes=supersedes, overlap=overlap))

    def do_rule(self, consensus, tie_break):
        change_consensus(project=self.project, consensus=consensus, tie_break=tie_break)

    def counting(self):
        """The assignments that may make gold, worked out apart from the code under test."""
        main = [round for round in self.rounds if round.kind == "main"]
        since = max(round.number for round in main if round.supersedes)
        rows = Assignment.objects.filter(
            round__in=[round for round in main if round.number >= since],
            judge__excluded=False,
            latest__isnull=False,
        ).select_related("latest", "independent")
        return list({each.judge_id: each for each in rows.order_by("round__number")}.values())


def fits(first, second):
    pairs = [(first.roles[s], second.roles[s]) for s in COUNTED if first.roles and second.roles]
    return first.genuine == second.genuine and all(a == b or "." in (a, b) for a, b in pairs)


def check_promises(world):
    found = state(world.table)
    assert (found == "excluded") == (world.decision == "exclude")
    if isinstance(world.decision, Labels):
        assert fits(found[0], world.decision)
    if world.decision or isinstance(found, str):
        return

    labels, origin = found
    counting = world.counting()
    said = [each.latest.labels for each in counting]
    assert origin != "adjudicated"
    assert not any(each.latest.flagged for each in counting)
    assert all(fits(labels, each) for each in world.imports)
    assert any(fits(labels, each) for each in [*said, *world.imports])
    if world.project.consensus == "unanimous":
        assert all(fits(labels, each) for each in said)

    witnesses = [e for e in counting if e.independent and fits(labels, e.independent.labels)]
    assert len(witnesses) >= {"unanimous": 2, "single": 1, "aggregated": 1}.get(origin, 0)
    if origin == "unanimous":
        assert all(fits(labels, each) for each in said)


def snapshot():
    columns = ("genuine", "type", "roles", "origin", "representative", "confidence")
    return [*Table.objects.values_list("status", "disagreement"), *Gold.objects.values(*columns)]


@settings(max_examples=50, suppress_health_check=list(HealthCheck))
@given(steps=STEPS)
def test_gold_keeps_its_promises_and_equals_a_fresh_computation(owner, judges, steps):
    for each in (owner.project, *judges):
        each.refresh_from_db()
    with transaction.atomic():
        world = World(owner, judges, add_tables(owner.project, [MARKUP])[0])
        for name, *arguments in steps:
            getattr(world, f"do_{name}")(*arguments)
            check_promises(world)

            kept = snapshot()
            Gold.objects.all().delete()
            Table.objects.update(status="unsampled", disagreement=0)
            settle(project=world.project, table_ids=[world.table.pk])
            assert snapshot() == kept
        transaction.set_rollback(True)

"""D-Wave's machines are stood in for by Ocean's mocks. Nothing here reaches the network."""

from concurrent.futures import Future
from types import SimpleNamespace

import dimod
import numpy as np
import pytest
from dwave.cloud import exceptions
from dwave.cloud.client import Client
from dwave.samplers import SimulatedAnnealingSampler
from dwave.system.testing import MockDWaveSampler, MockLeapHybridSolver
from hypothesis import given, settings
from hypothesis import strategies as st

from extraction.pipeline.model_files import Model, model_bytes, model_from_bytes
from extraction.roles.methods import make_estimator
from extraction.roles.sampling.decomposition import solve_in_parts
from extraction.roles.sampling.job import SamplerError, sampling_job
from extraction.roles.sampling.problem import Ising
from extraction.roles.sampling.samplers import SAMPLERS, allowed_samplers
from extraction.roles.sampling.solver import Solver
from tests.extraction.roles.samples import made_up_gold

LOCAL = ["steepest", "annealing", "tabu", "path-integral"]


class SmallQPU(MockDWaveSampler):
    """Its largest clique has 16 spins."""

    def __init__(self, **config):
        annealer, seeded = SimulatedAnnealingSampler(), {"seed": 0, "num_sweeps": 100}
        super().__init__(
            substitute_sampler=annealer, substitute_kwargs=seeded, parameter_warnings=False
        )
        self.config = config

    def close(self):
        self.closed = True


@pytest.fixture(autouse=True)
def offline(monkeypatch, tmp_path):
    monkeypatch.setattr(Client, "from_config", lambda **_: pytest.fail("A client was made."))
    monkeypatch.setattr("minorminer.busclique.busgraph_cache.cache_rootdir", lambda *_: tmp_path)
    for variable in ("TABLEGOLD_SAMPLER", "DWAVE_API_TOKEN", "TABLEGOLD_DWAVE_MAX_PROBLEMS"):
        monkeypatch.delenv(variable, raising=False)


@pytest.fixture(autouse=True)
def job():
    with sampling_job() as job:
        yield job


@pytest.fixture
def qpu(monkeypatch):
    monkeypatch.setenv("TABLEGOLD_SAMPLER", "qpu")
    monkeypatch.setenv("DWAVE_API_TOKEN", "made-up")
    monkeypatch.setattr("dwave.system.samplers.clique.DWaveSampler", SmallQPU)


def random_problem(size, seed):
    random = np.random.default_rng(seed)
    heads, tails = np.triu_indices(size, 1)
    return Ising(random.normal(size=size), heads, tails, random.normal(size=len(heads)))


def planted_problem(size, seed=0):
    """Every field and coupling agrees with one state, which is therefore the best."""
    best = np.random.default_rng(seed).choice([-1, 1], size)
    heads, tails = np.triu_indices(size, 1)
    return Ising(-0.5 * best, heads, tails, -1.0 * best[heads] * best[tails]), best.tolist()


def lowest_energy(problem):
    return dimod.ExactSolver().sample(problem.to_bqm()).first.energy


@pytest.mark.parametrize("name", LOCAL)
@pytest.mark.parametrize("method", ["quantum", "luperq"])
def test_local_samplers_reach_the_exact_minimum_of_small_tables(name, method):
    posed = map(make_estimator(method).pose, made_up_gold(12)[0])
    problems = [each.problem for each in posed if len(each.problem.fields) <= 12]
    answers = Solver(name).solve_all(problems)
    assert len(problems) >= 6
    found = [problem.energy(spins) for problem, spins in zip(problems, answers, strict=True)]
    assert found == pytest.approx(list(map(lowest_energy, problems)))


@pytest.mark.parametrize("name", ["steepest", "annealing", "tabu"])
def test_seeded_samplers_repeat_their_answers_in_any_company(name):
    problems = [random_problem(40, seed) for seed in range(3)]
    alone = [Solver(name).solve(problem) for problem in problems]
    np.testing.assert_equal(Solver(name).solve_all(problems), alone)


def test_any_dimod_sampler_fits_and_is_recorded(job):
    tables, roles, _ = made_up_gold(4)
    assert make_estimator("quantum", sampler=dimod.ExactSolver()).predict(tables) == roles
    assert job.problems == {"ExactSolver": 4}


@pytest.mark.parametrize("size", [1, 12, 40])
def test_a_sampler_with_a_graph_of_qubits_gets_embedded_parts(size):
    problem, best = planted_problem(size)
    solver = Solver(SmallQPU())
    assert solver.capacity == 16
    assert solver.solve(problem).tolist() == best


@settings(max_examples=20)
@given(st.integers(2, 14), st.integers(1, 6), st.integers(0, 99))
def test_parts_stay_within_their_size_and_find_a_planted_state(count, size, seed):
    problem, best = planted_problem(count, seed)
    sizes = []

    def solve(part):
        sizes.append(len(part.fields))
        return Solver(dimod.ExactSolver()).solve(part)

    assert solve_in_parts(problem, size, solve).tolist() == best
    assert max(sizes) <= size


def test_the_qpu_solves_several_tables_in_one_problem(qpu, job):
    tables, roles, _ = made_up_gold(4)
    assert make_estimator("quantum").predict(tables) == roles
    assert job.problems == {"D-Wave QPU (MockDWaveSampler)": 4}
    assert job.sent == 1


def test_the_qpu_gets_a_problem_past_its_clique_in_parts(qpu, job):
    problem, best = planted_problem(20)
    assert Solver().solve(problem).tolist() == best
    assert job.sent > 1


def test_the_qpu_gets_the_token_and_a_time_limit_and_is_closed(qpu, monkeypatch):
    monkeypatch.setenv("TABLEGOLD_DWAVE_TIMEOUT", "7")
    with sampling_job():
        machine = Solver().sampler.child
    assert (machine.config["token"], machine.config["polling_timeout"]) == ("made-up", 7)
    assert machine.closed


def test_the_hybrid_solver_is_recorded_by_name(monkeypatch, job):
    solver = MockLeapHybridSolver()
    solver.name = "mock_hybrid"
    client = SimpleNamespace(get_solver=lambda: solver, close=lambda: None)
    monkeypatch.setattr(Client, "from_config", lambda **_: client)
    monkeypatch.setenv("TABLEGOLD_SAMPLER", "hybrid")
    monkeypatch.setenv("DWAVE_API_TOKEN", "made-up")
    problem = Ising(np.array([1.0, -1.0]), np.array([0]), np.array([1]), np.array([0.1]))
    assert Solver().solve(problem).tolist() == [-1, 1]
    assert job.problems == {"Leap hybrid solver (mock_hybrid)": 1}


@pytest.mark.parametrize("name", ["qpu", "hybrid"])
def test_a_remote_sampler_needs_the_operator_and_a_token(name, monkeypatch):
    assert allowed_samplers() == LOCAL
    with pytest.raises(SamplerError, match=f"only where TABLEGOLD_SAMPLER={name}"):
        Solver(name)
    monkeypatch.setenv("TABLEGOLD_SAMPLER", name)
    with pytest.raises(SamplerError, match="needs a Leap token in DWAVE_API_TOKEN"):
        Solver(name)


def test_a_token_alone_sends_nothing(monkeypatch):
    monkeypatch.setenv("DWAVE_API_TOKEN", "made-up")
    assert Solver().title == SAMPLERS["steepest"].title


def test_the_cap_holds_for_all_solvers_of_a_job(qpu, monkeypatch):
    monkeypatch.setenv("TABLEGOLD_DWAVE_MAX_PROBLEMS", "1")
    Solver().solve(random_problem(3, 0))
    with pytest.raises(SamplerError, match="its limit of 1 problems"):
        Solver().solve(random_problem(3, 0))
    with sampling_job() as next_job:
        Solver().solve(random_problem(3, 0))
    assert next_job.sent == 1


@pytest.mark.parametrize(
    ("failure", "message"),
    [
        (exceptions.PollingTimeout(), "did not answer in time"),
        (exceptions.RequestTimeout(), "did not answer in time"),
        (exceptions.SolverAuthenticationError(), "refused the token"),
        (exceptions.SolverFailureError("insufficient remaining solver access time"), "is spent"),
        (exceptions.SolverOfflineError("Solver is offline"), "could not solve.*offline"),
    ],
)
def test_late_failures_are_put_plainly(qpu, monkeypatch, job, failure, message):
    answer = Future()
    answer.set_exception(failure)
    monkeypatch.setattr(SmallQPU, "sample", lambda *_, **__: dimod.SampleSet.from_future(answer))
    with pytest.raises(SamplerError, match=message):
        Solver().solve(random_problem(3, 0))
    assert not job.problems


@pytest.mark.parametrize(
    ("sampler", "saved"), [("tabu", "tabu"), ("qpu", None), (dimod.ExactSolver(), None)]
)
def test_a_model_file_names_only_a_local_sampler(sampler, saved):
    model = Model("roles", "quantum", make_estimator("quantum", sampler=sampler))
    assert model_from_bytes(model_bytes(model)).estimator.sampler == saved


def test_an_unknown_sampler_is_named():
    with pytest.raises(SamplerError, match="'magic' is no sampler"):
        Solver("magic")

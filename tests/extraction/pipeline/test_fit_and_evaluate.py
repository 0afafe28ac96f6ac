import json
import pickle

import pytest
import sklearn.base
from click.testing import CliRunner
from skops import io

from annotator.cli.main import main
from extraction.genuine.default import Default
from extraction.genuine.methods import make_estimator
from extraction.pipeline import model_files
from extraction.pipeline.model_files import Model, ModelError, model_bytes, model_from_bytes
from tests.extraction.genuine.samples import gold_lines, labelled, write_gold

ROLES = {
    "html": "<table><tr><th>Port<th>Calls<tr><td>Kiel<td>12</table>",
    "roles": [["label", "label"], ["value", "value"]],
}


def run(*arguments):
    return CliRunner().invoke(main, list(map(str, arguments)))


def scores(gold, *options, task="genuine"):
    result = run("evaluate", gold, "--task", task, "--json", *options)
    assert result.exit_code == 0, result.output
    return json.loads(result.stdout)


@pytest.fixture
def gold(tmp_path):
    return write_gold(tmp_path / "gold.jsonl", gold_lines(24))


def test_extract_answers_with_the_fitted_model(tmp_path):
    upside_down = [line | {"genuine": not line["genuine"]} for line in gold_lines(24)]
    gold, model = write_gold(tmp_path / "gold.jsonl", upside_down), tmp_path / "model.skops"
    unseen = write_gold(tmp_path / "unseen.jsonl", gold_lines(4, first=100))

    assert run("fit", gold, "--task", "genuine", "-o", model).exit_code == 0

    lines = run("extract", unseen, "--all", "--model", model).stdout.splitlines()
    assert [json.loads(line)["genuine"] for line in lines] == [False, True, False, True]


def test_evaluate_scores_each_method_and_tests_it_against_the_first(gold):
    report = scores(gold, "--method", "default", "--method", "two-by-two")

    assert (report["tables"], report["sites"], report["folds"]) == (24, 6, 5)
    assert [each["f1"] for each in report["methods"].values()] == [1, 1]
    assert report["methods"]["two-by-two"]["mcnemar"]["p_value"] == 1
    assert "1.0000" in run("evaluate", gold, "--task", "genuine", "--method", "two-by-two").stdout


def test_roles_are_evaluated_on_the_tables_that_have_them(tmp_path):
    gold = write_gold(tmp_path / "gold.jsonl", [ROLES, *gold_lines(2)])

    report = scores(gold, "--method", "th", "--method", "first-row-and-column", task="roles")

    assert report["tables"] == 1
    assert [each["f1"] for each in report["methods"].values()] == [1, 0.8]


def test_no_fold_is_predicted_by_a_model_that_saw_its_sites(gold, monkeypatch):
    seen, fit = [], Default.fit
    monkeypatch.setattr(Default, "fit", lambda *given: seen.append(given[3]) or fit(*given))

    scores(gold, "--folds", "6")

    assert [len(set(sites)) for sites in seen] == [5] * 6


def test_assisted_gold_is_not_scored_and_predictions_are_not_gold(tmp_path):
    lines = gold_lines(24)
    lines[0]["origin"], lines[1]["origin"] = "assisted", "predicted"

    assert scores(write_gold(tmp_path / "gold.jsonl", lines))["tables"] == 22


@pytest.mark.parametrize(
    ("lines", "options", "message"),
    [
        (gold_lines(4), [], "one site (site0.example)"),
        (gold_lines(24)[::2], [], "0 layout"),
        ([{"html": ROLES["html"]}], [], "has a verdict"),
        ([*gold_lines(2), ROLES | {"roles": [["label"]]}], [], "cannot be read in full"),
        (gold_lines(2), ["--method", "th"], "'th' is no method for genuine"),
    ],
)
def test_gold_that_cannot_be_scored_gets_a_plain_message(tmp_path, lines, options, message):
    gold = write_gold(tmp_path / "gold.jsonl", lines)

    result = run("evaluate", gold, "--task", "genuine", *options)

    assert (result.exit_code, result.stdout) == (1, "")
    assert message in result.stderr


def test_fit_does_not_overwrite_its_gold(gold):
    before = gold.read_bytes()

    assert run("fit", gold, "--task", "genuine", "-o", gold).exit_code == 2
    assert gold.read_bytes() == before


@pytest.mark.parametrize("content", [b"", pickle.dumps({"task": "genuine"}), io.dumps([1])])
def test_a_file_that_is_no_model_is_named(content):
    with pytest.raises(ModelError, match=r"a\.skops is not a Tablegold model"):
        model_from_bytes(content, "a.skops")


def test_a_model_with_a_type_outside_the_allow_list_is_refused():
    with pytest.raises(ModelError, match=r"refused(.|\n)*json\.dumps"):
        model_from_bytes(model_bytes(Model("genuine", "default", json.dumps)))


def test_a_model_of_another_format_is_refused(monkeypatch):
    content = model_bytes(Model("genuine", "two-by-two", make_estimator("two-by-two")))
    monkeypatch.setattr(model_files, "FORMAT", model_files.FORMAT + 1)

    with pytest.raises(ModelError, match="another version of Tablegold"):
        model_from_bytes(content)


def test_the_default_outlives_a_scikit_learn_upgrade_and_an_svm_asks_to_be_refitted(monkeypatch):
    tables, verdicts, _ = labelled(8)
    default, svm = (
        model_bytes(Model("genuine", name, make_estimator(name).fit(tables, verdicts)))
        for name in ("default", "wang-hu")
    )
    monkeypatch.setattr(sklearn.base, "__version__", "9.0")

    assert model_from_bytes(default).estimator.predict(tables).tolist() == verdicts
    with pytest.raises(ModelError, match=r"this is 9\.0\. Fit it again"):
        model_from_bytes(svm)

"""`tablegold agreement FILE.csv`."""

import csv
import io
import json
import subprocess
import sys

import pytest
from click.testing import CliRunner
from hypothesis import given
from hypothesis import strategies as st

from annotator.agreement.files import file_report, read_sheet
from annotator.cli.main import main

CLEAN = "item,judge,label\n1,Zoë,yes\n1,Bob,yes\n2,Zoë,no\n2,Bob,no\n3,Zoë,yes\n3,Bob,no\n"


def run(tmp_path, content, *options):
    path = tmp_path / "answers.csv"
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return CliRunner().invoke(main, ["agreement", str(path), *options])


@pytest.mark.parametrize(
    "content",
    [
        CLEAN,
        CLEAN.replace("\n", "\r\n").encode("utf-8-sig"),
        CLEAN.replace("\n", "\r"),
        CLEAN.replace(",", ";").encode("cp1252"),
        CLEAN.replace(",", "\t").encode("utf-16"),
        "sep=;\n" + CLEAN.replace(",", ";"),
        "Pilot, week 1,,\n,,\n" + CLEAN.replace("\n", ",,\n\n"),
        CLEAN.replace(",", " , ").replace("item", "Item ID").replace("judge", "ANNOTATOR"),
        CLEAN.replace("1,Bob,yes", '"1", "bob","YES"'),
        CLEAN.replace("yes", "1").replace("no", "0").replace("1,Bob,1", "1,Bob,1.0"),
        CLEAN + "4,Zoë,yes\n4,Bob,\n5,Zoë,NA\n5,Bob,no\n",
        CLEAN + CLEAN,
        CLEAN.replace("1,Zoë,yes", "１,Zoe\u0308,yes.\u200b"),
        "\n".join(f'"a\nb",{",".join(line.split(",")[::-1])}' for line in CLEAN.split()).replace(
            '"a\nb"', "note", 1
        ),
    ],
)
def test_a_file_as_people_save_it(tmp_path, content):
    report = json.loads(run(tmp_path, content, "--json").stdout)
    assert report["alpha"] == pytest.approx(4 / 9)
    assert report["fleiss_kappa"] == pytest.approx(1 / 3)
    assert (report["cohen_kappa"], report["items"]) == (pytest.approx(0.4), 3)
    assert report["alpha_ci"][0] < report["alpha"] < report["alpha_ci"][1]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "It is empty"),
        ("item,ann,bob\n1,a,b\n", "needs a header with the columns item, judge, label"),
        ("item,judge,label\n", "no answers"),
        ("item,judge,label,Label\n", "two columns"),
        (
            CLEAN + "3,Bob,yes\n",
            "line 8: “Bob” gives item “3” the label “yes”, but another on line 7",
        ),
        (CLEAN + ",Bob,yes\n", "line 8: the item is missing"),
        (CLEAN + "4,Bob,yes, mostly\n", "line 8: there are more fields"),
        (CLEAN + '4,Bob,"yes\n5,Bob,no\n', "quotation mark"),
        (CLEAN + "4,Bob,#REF!\n", "line 8: “#REF!” is a spreadsheet's error"),
        (b"PK\x03\x04...", "Save the sheet as CSV"),
        ("item,judge,label\n" + "".join(f"{n},a,{n}\n" for n in range(5000)), "5,000 different"),
    ],
    ids=range(11),
)
def test_a_file_that_cannot_be_read_says_why(tmp_path, content, message):
    result = run(tmp_path, content)
    assert (result.exit_code, result.stdout) == (1, "")
    assert "answers.csv" in result.stderr
    assert message in result.stderr


def test_an_undefined_alpha_is_null_with_its_reason(tmp_path):
    report = json.loads(run(tmp_path, CLEAN.replace(",no", ",yes"), "--json").stdout)
    assert [report[key] for key in ("alpha", "alpha_ci", "fleiss_kappa")] == [None] * 3
    assert "every answer is “yes”" in report["undefined"]


def test_the_plain_report_needs_no_django(tmp_path):
    (tmp_path / "a.csv").write_text(CLEAN)
    script = (
        "import sys; from annotator.cli.main import main;"
        "main(['agreement', sys.argv[1]], standalone_mode=False); sys.exit('django' in sys.modules)"
    )
    output = subprocess.check_output([sys.executable, "-c", script, tmp_path / "a.csv"], text=True)
    assert "0.444  (95% interval" in output


NAMES = (
    st.text('abé漢 ,;"|', min_size=1, max_size=4)
    .map(lambda name: f"x{name.strip()}")
    .filter(lambda name: "  " not in name)
)


@given(st.dictionaries(st.tuples(NAMES, NAMES), NAMES, min_size=1), st.sampled_from(",;\t|"))
def test_what_a_csv_writer_writes_is_read_back(tmp_path_factory, answers, separator):
    text = io.StringIO()
    rows = [("item", "judge", "label"), *[(*key, label) for key, label in answers.items()]]
    csv.writer(text, delimiter=separator).writerows(rows)
    path = tmp_path_factory.getbasetemp() / "written.csv"
    path.write_bytes(text.getvalue().encode())

    sheet = read_sheet(path)
    ratings, items = sheet.ratings, list(sheet.items)
    assert answers == {
        (items[unit], sheet.judges[judge]): ratings.classes[value]
        for unit, judge, value in zip(ratings.unit, ratings.judge, ratings.value, strict=True)
    }


def test_every_published_nominal_value_is_reproduced(reference):
    sets = json.loads((reference / "crowd/reference_values.json").read_text())
    for name, values in sets.items():
        report = file_report(reference / "crowd" / name / "answers.csv")
        for key, value in values["published"].items():
            if key != "alpha_interval":
                assert report[key.removesuffix("_nominal")] == pytest.approx(value, abs=0.001)


@pytest.mark.parametrize(
    ("name", "majority", "dawid_skene"),
    [
        ("rte", 0.897, 0.928),
        ("bluebird", 0.759, 0.898),
        ("dog", 0.822, 0.843),
        ("web", 0.731, 0.826),
    ],
)
def test_consensus_reaches_the_known_accuracies(reference, name, majority, dawid_skene):
    folder = reference / "crowd" / name
    accuracy = file_report(folder / "answers.csv", folder / "truth.csv")["accuracy"]
    found = accuracy["majority"], accuracy["dawid_skene"]
    assert found == pytest.approx((majority, dawid_skene), abs=0.005)

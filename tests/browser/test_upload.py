from tests.annotator.tables import numbered_markup
from tests.browser.accessibility import serious_violations


def test_a_folder_keeps_its_structure(project, owner, visitor, run_jobs, tmp_path):
    name = "Häfen " + "x" * 120
    folder = tmp_path / "saved"
    (folder / f"deep/{name}_files").mkdir(parents=True)
    (folder / f"deep/{name}_files/a.css").write_text(".key { display: none }")
    (folder / f"deep/{name}.html").write_text(
        f'<meta charset=utf-8><link rel=stylesheet href="{name}_files/a.css">'
        "<table><td><b class=key>007</b>Kiel</table>"
    )
    (folder / "other.html").write_text(numbered_markup(1))

    visitor.sign_in(owner)
    visitor.open(f"/projects/{project.slug}/import/")
    visitor.fill(folder=folder)
    visitor.follow("Start the import")
    run_jobs()
    visitor.wait_for("Imported 2 new tables.")

    occurrence = project.occurrences.earliest("pk")
    assert occurrence.given_id == f"saved.tar/deep/{name}.html#0"
    assert occurrence.table.rows == [["Kiel"]]
    visitor.follow("Browse the tables")
    assert visitor.console_errors() == []
    assert serious_violations(visitor) == []

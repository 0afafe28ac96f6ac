from annotator.corpus.loading import load_table, load_tables
from annotator.workflows.importing import import_pages
from extraction.grid import Grid
from extraction.sources.page import Page, Resource
from extraction.tables.display import table_document
from tests.annotator.tables import add_tables, numbered_markup

STYLED = (
    '<title>Ports</title><link rel=stylesheet href="a.css"><table><td>Kiel<img src=i.gif></table>'
)
SAVED = {
    "a.css": Resource("text/css", b"td { color: teal }"),
    "i.gif": Resource("image/gif", b"GIF89a"),
}


def add_page(project, *arguments, **options):
    import_pages(project=project, pages=[Page("a.html", *arguments, **options)], names=["a.html"])
    return list(project.tables.order_by("pk").values_list("pk", flat=True))


def test_a_page_gains_its_styles_and_images_when_they_come(project):
    [pk] = add_page(project, STYLED)
    assert "teal" not in table_document(load_table(pk))

    assert add_page(project, STYLED, resources=SAVED) == [pk]
    document = table_document(load_table(pk))
    assert "teal" in document
    assert "data:image/gif;base64," in document
    assert load_table(pk).context["title"] == "Ports"


def test_a_page_keeps_its_http_charset(project):
    [pk] = add_page(project, "<table><td>Київ</table>".encode("koi8-u"), charset="koi8-u")
    assert "Київ" in table_document(load_table(pk))


def test_a_page_is_parsed_once(project):
    ids = add_page(project, numbered_markup(1) + numbered_markup(2))
    first, second = dict(load_tables(ids)).values()
    assert first.parsed is second.parsed


def test_the_frozen_grid_wins_over_the_parser(project):
    [table] = add_tables(project, [{"html": numbered_markup(1), "grid": [["as", "judged"]]}])
    assert load_table(table.pk).grid == Grid([["as", "judged"]])

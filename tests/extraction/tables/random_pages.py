"""Seeded pages with one table each: odd spans, broken markup, and styles that fight."""

from random import Random

COLUMN_WIDTH = 30

# Fixed columns and rows that have a height let the grid be read from the boxes.
GEOMETRY = (
    f"#t{{table-layout:fixed;width:{COLUMN_WIDTH * 100}px;border-spacing:0}}"
    f"#t>colgroup>col{{width:{COLUMN_WIDTH}px}}#t>*>tr{{height:20px}}"
)
SPANS = ["2", "2", "3", "0", "1", "", " 2 ", "+2", "2.9", "3px", "-1", "x", "02", "-0", "9"]
WORDS = ["ab", "Cd", "1.5", "é", "straße", "&amp;", "&nbsp;", " ", " ", "\n", "x y", "it's"]
HIDING = ["display:none", "DISPLAY : None", "display:none!important", "visibility:hidden"]
HIDING += ["visibility:visible", "display:nonsense"]
HIDING += ["text-transform:uppercase", "text-transform:lowercase", "text-transform:none"]
FLOWS = [f"display:{value}" for value in ("inline", "block", "inline-block", "flex", "grid")]
FLOWS += ["display:list-item", "display:inline!important", "display:contents", "float:left"]
FLOWS += ["position:absolute", "display:var(--shown, none)", "--shown:inline", "display:initial"]
FLOWS += ["display:none;display:inline"]
INLINE = ["span", "span", "b", "a", "sup", "x-y"]
TAGS = [*INLINE, "div", "p", "li", "h2"]
SELECTORS = [".a", ".b", "td .a", ".a.b", "#t .b", "tr:nth-child(2) .a", "[data-k]", ".a>*"]
SELECTORS += [".a+.b", ":is(.a,#x)", ":where(.b)", ".a:not(.b)", ".a:hover", ".a::before", ".B"]
SELECTORS += [".a,.b", ".a,:nonsense", "td:has(.b) .a", "[data-k='{']"]
WRAPPERS = ["{}"] * 6 + ["@media print{{{}}}", "@media screen and (min-width:600px){{{}}}"]
WRAPPERS += ["@media (max-width:40em){{{}}}", "@media not print{{{}}}", "/* {} */", "td{{{}}}"]
WRAPPERS += ["@supports (display:grid){{{}}}", "@layer one{{{}}}", "@layer two{{{}}}", ";{}"]
WRAPPERS += ["@media (400px<width<=2000px){{{}}}", "<!--{}-->", "@keyframes k{{{}}}"]
ODDITIES = ["<br>", "<hr>", "<!--c-->", "</b>", "</p>", "<wbr>", "<input value=v>", "<img alt=i>"]
ODDITIES += ["<script>1</script>", "<noscript>n</noscript>", "<template>t</template>"]
ODDITIES += ["<textarea>t</textarea>", "<button> go </button>", "<video>v</video>"]
ODDITIES += ["<select><option>o<option selected>p</select>", "<dialog>d</dialog>"]
ODDITIES += [
    "<details><summary>s</summary>d</details>",
    "<details open><summary>s</summary>d</details>",
]
ODDITIES += ["<ruby>r<rp>(</rp><rt>t</rt></ruby>", "<svg><title>t</title></svg>"]
ODDITIES += ["<table><tr><td>i<td>j<tr><td>k</table>"]


def random_page(seed):
    random = Random(seed)
    pick, chance = random.choice, lambda share: random.random() < share

    def some(make, most):
        return "".join(make() for _ in range(random.randint(0, most)))

    def rule():
        return pick(WRAPPERS).format(f"{pick(SELECTORS)}{{{pick(HIDING + FLOWS)}}}")

    def content(depth):
        if depth > 2 or chance(0.5):
            return pick(WORDS)
        if chance(0.3):
            return pick(ODDITIES)
        tag = pick(TAGS)
        attributes = pick(["", " class=a", " class=b", " class='a b'", " data-k='{'", " hidden"])
        style = f" style='{pick(HIDING + FLOWS)}'" * chance(0.25)
        return f"<{tag}{attributes}{style}>{some(lambda: content(depth + 1), 3)}</{tag}>"

    def part(tag, inside, attributes=""):
        hiding = pick([" hidden", " class=off", f" style='{pick(HIDING)}'"]) * chance(0.12)
        return f"<{tag}{attributes}{hiding}>{inside}" + f"</{tag}>" * pick([0, 1, 1, 1, 2])

    def cell():
        spans = [f' {name}="{pick(SPANS)}"' for name in ("colspan", "rowspan") if chance(0.2)]
        return part(pick(["td", "td", "th"]), some(lambda: content(0), 4), "".join(spans))

    def row():
        return part("tr", some(cell, 4)) + pick(["loose", "<form>", "<div>d</div>"]) * chance(0.05)

    def group():
        return part(pick(["tbody", "tbody", "thead", "tfoot"]), row() + some(row, 3))

    return (
        "<!DOCTYPE html>" * chance(0.7)
        + f"<style>{GEOMETRY}.off{{display:none}}</style><style>{some(rule, 6)}</style>"
        + f"<table id=t><col span=100>{group()}{some(group, 2)}</table>"
    )

import re
from html import unescape

import pytest

from perdure.engine.language.markdown import literal
from perdure.web.views.markdown import to_html
from support.cpu import cpu_seconds


def shown(html):
    return unescape(re.sub("<[^>]*>", "", html)).strip()


@pytest.mark.parametrize(
    ("markdown", "display"),
    [
        (r"So $\frac{a_1}{b_1}$.", "inline"),
        (r"So \( \frac{a*b}{c*d} \).", "inline"),
        (r"So $$\frac{1}{2}$$ it is.", "block"),
        (r"\[ \frac{1}{2} \]", "block"),
        ("It is:\n$$\n\\frac{1}{2}\n- x\n=\ny\n$$\nDone.", "block"),
        ("1. First:\n   \\[\n   \\frac{1}{2}\n   + x\n   \\]", "block"),
        (r"$$\begin{aligned} a &= \frac12 \\[2pt] b &< 3 \end{aligned}$$", "block"),
        (r"It costs $5, so $\frac{5}{2}$ each.", "inline"),
        (r"结果是$\frac{1}{2}$。", "inline"),
        ("| a |\n|---|\n| $\\frac12$ |", "inline"),
    ],
)
def test_each_delimiter_gives_mathml(markdown, display):
    html = to_html(markdown)
    assert html.count("<math") == 1 and f'<math display="{display}">' in html and "<mfrac>" in html
    assert "&" not in shown(html)


@pytest.mark.parametrize(
    "text",
    [
        "It is $5 and $10.",
        "From $5-$10, or US$7/A$9.",
        "Either 5$ or 10$.",
        "Set $HOME/$USER and ${A}:${B}.",
        "Rated $$ or $$$.",
        "Prices ($) and costs ($).",
        r"$\frac{1}{$",
        r"$x^$",
        r"$\nosuchcommand{a_b_c}$",
        r"\(\left( x\)",
        r"$\def\a{\a\a}\a$",
    ],
)
def test_prices_and_bad_latex_stay_as_written(text):
    html = to_html(text)
    assert "<math" not in html and shown(html) == text


def test_code_citations_and_quoted_words_are_no_maths():
    assert "<math" not in to_html("`$x$` and \\[1\\] \\[sic\\]\n\n```\n$$\nx\n$$\n```")
    assert shown(to_html(literal("[x+1] and $y$"), True)) == "[x+1] and $y$"


@pytest.mark.parametrize(
    "latex",
    [
        r"\text{<script>alert(1)</script>}",
        r"\text{&#x3C;img src=x&#x3E;}",
        r"\href{javascript:alert(1)}{x}",
        r"\style{position:fixed}{x} \class{failed}{y}",
        r'\color{red" onclick="x}{y}',
        r'\hspace{9999em} \text{"><b>}',
        r'\text{<span class="maths">7</span>}',
    ],
)
def test_a_formula_cannot_bring_its_own_markup(latex):
    html = re.sub(r'<span class="(maths" data-source="[^"<>]*|latex)">', "", to_html(f"${latex}$"))
    for tag in re.findall("<([^/][^>]*)>", html):
        assert re.fullmatch(r'p|m[a-z]+( display="inline")?', tag)


@pytest.mark.parametrize(
    "text",
    [
        r"\( a " * 10_000,
        "$a " * 10_000,
        "\\[ a\n" * 2_000,
        "$" + "{" * 900 + "}" * 900 + "$",
        " ".join(f"$x^{{{n}}}+{'a+' * 200}b$" for n in range(400)),
    ],
    ids=["unclosed", "dollars", "lines", "deep", "many"],
)
def test_a_great_deal_of_maths_takes_little_time(text):
    def draw():
        assert to_html(text).count("<math") < 60

    assert cpu_seconds(draw) < 2

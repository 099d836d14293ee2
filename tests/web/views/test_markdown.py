import pytest

from perdure.engine.language.markdown import literal
from perdure.web.views.excerpt import excerpt
from perdure.web.views.markdown import as_read, sanitize, to_html


def test_code_is_highlighted_and_keeps_its_blank_lines():
    html = to_html("```python\ndef f():\n\n    return '<b>'\n```")
    assert '<span class="k">def</span>' in html
    assert "\n\n" in html
    assert "&lt;b&gt;" in html


def test_an_unfinished_block_in_an_unknown_language_is_still_code():
    html = to_html("```<i>\na < b")
    assert "<code>a &lt; b" in html
    assert "<i>" not in html


@pytest.mark.parametrize(
    ("markdown", "forbidden"),
    [
        ("<script>alert(1)</script>", "<script"),
        ('<div class="failed">Sign in again</div>', "<div"),
        ("![secret](https://example.com/pixel.png)", "<img"),
        ("[click](javascript:alert(1))", "href"),
        ("[click](data:image/png;base64,AAAA)", "href"),
        ("| a |\n|--:|\n| 1 |", "style="),
        ("# Title", "<h1"),
    ],
)
def test_a_reply_cannot_bring_its_own_html(markdown, forbidden):
    assert forbidden not in to_html(markdown)


def test_the_allow_list_holds_without_the_parser():
    html = sanitize('<p onclick="x()">Hi <img src="x"><a href="javascript:x()">there</a></p>')
    assert html == '<p>Hi &lt;img src="x"&gt;<a>there</a></p>'


def test_links_open_apart_from_the_chat():
    html = to_html("[docs](https://example.com)")
    assert '<a href="https://example.com" rel="noopener noreferrer" target="_blank">' in html


def test_an_excerpt_finds_the_match_deep_in_a_message_and_escapes_the_rest():
    shown = excerpt("filler " * 200 + "<b>Sesame</b> " + "filler " * 200, "the sesame?")
    assert "&lt;b&gt;<mark>Sesame</mark>&lt;/b&gt;" in shown
    assert shown.startswith("…") and shown.endswith("…") and len(shown) < 250


def test_a_quoted_part_of_a_table_has_no_pipes():
    assert as_read("| Oak | 12 |\n| Ash | 9 |", "assistant") == "Oak · 12\nAsh · 9"
    assert as_read("| Oak | 12 |", "user") == "| Oak | 12 |"
    quoted = "\n".join(f"> {literal(row)}" for row in ("| Wood | Days |", "|---|--:|", "| Oak | 12 |"))
    assert "<p>Wood · Days<br>\nOak · 12</p>" in to_html(quoted, True)


def test_an_excerpt_marks_a_number_however_it_is_grouped():
    assert excerpt("It cost £13,200.", "13200") == "It cost £<mark>13,200</mark>."

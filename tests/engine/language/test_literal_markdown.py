import pytest
from markdown_it import MarkdownIt

from perdure.engine.language.markdown import literal, plain


@pytest.mark.parametrize(
    "line", ["1. a", "100. y", "2026) so", "123456789.", "  7. x", " - x", "# x", "1.5 *kg*"]
)
def test_a_line_stays_a_paragraph_of_its_own_words(line):
    assert MarkdownIt().render(literal(line)) == f"<p>{line.strip()}</p>\n"
    assert plain(literal(line)) == line

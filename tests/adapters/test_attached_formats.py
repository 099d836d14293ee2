"""Reading each kind of file, and naming the cause when one cannot be read."""

import pytest

from perdure.adapters.attachments.formats import read
from perdure.engine.model.errors import BadInput
from support.attachments import PNG, pdf, word


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_text_is_the_same_however_it_was_saved(encoding):
    assert read("a.csv", "name;town\r\nZoë;Köln\r\n".encode(encoding)).parts() == [(0, "name;town\nZoë;Köln")]


def test_long_text_is_cut_at_headings_and_loses_nothing():
    text = "\n\n".join(f"# Part {n}\n\n" + "\n\n".join(["    word " * 50 + "end."] * 4) for n in range(5))
    parts = [part for _, part in read("a.md", text.encode()).parts()]
    assert [part[:8] for part in parts] == [f"# Part {n}" for n in range(5)]
    assert "\n\n".join(parts) == text


def test_a_pdf_keeps_its_page_numbers_and_rejoins_wrapped_lines():
    file = read("a.pdf", pdf(["One", "", "A line that\nwraps."], password=""))
    assert file.parts() == [(1, "One"), (3, "A line that wraps.")]
    assert file.remark == "3 pages, 1 with no text"


def test_word_keeps_headings_and_tables():
    assert read("a.docx", word("Fees", "Due monthly.", ["Rent", "900"])).pages == [
        "## Fees\n\nDue monthly.\n\nRent | 900"
    ]


@pytest.mark.parametrize(
    ("name", "make", "cause"),
    [
        ("a.pdf", lambda: pdf(["", ""]), "scan"),
        ("a.pdf", lambda: pdf(["Hello"], password="pw"), "password"),
        ("a.pdf", lambda: pdf(["Hello"])[:200], "damaged"),
        ("a.pdf", lambda: pdf([""] * 1_001), "limit is 1,000"),
        ("a.docx", lambda: word("a", "b", ["c"])[:900], "damaged"),
        ("a.docx", lambda: b"\xd0\xcf\x11\xe0" + bytes(99), "password"),
        ("a.mp3", lambda: b"ID3\4\0\0\0\1", "kind of file"),
        ("a.txt", lambda: "ok\ncafé".encode("cp1252"), "Line 2"),
        ("a.txt", lambda: b"a" * 2_000_001, "2,000,000"),
        ("a.txt", lambda: b"", "empty"),
        ("a.png", lambda: PNG + bytes(5_000_000), "5 MB"),
    ],
)
def test_a_refusal_names_its_cause(name, make, cause):
    with pytest.raises(BadInput, match=cause):
        read(name, make())

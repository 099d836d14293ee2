"""Reading what models write: the XML, the dates, the opening and the marker."""

import itertools
from datetime import date

import pytest
from hypothesis import given
from hypothesis import strategies as st

from perdure.engine.chat.deep.asking import read_answer
from perdure.engine.chat.deep.finding import read_days
from perdure.engine.chat.deep.marker import Sifter
from perdure.engine.chat.deep.opening import Seam, vetted


def asked(text, **options):
    return [(each.kind, each.text, each.reason) for each in read_answer(text, **options).lookups]


@pytest.mark.parametrize(
    "text",
    [
        '<topic reason="boats">Kayak</topic>',
        "Sure!\n```xml\n<recall><topics>\n<TOPIC why='boats'> Kayak </TOPIC></topics></recall>\n```",
        '<topic name="Kayak" reason="boats"/> and that is all',
        "<topic><name>Kayak</name><reason>boats</reason></topic>",
        "<topic reason=boats>Kayak\nI hope that helps.",
        '<topic reason=“boats”>"Kayak"</fact><topic>kayak</topic><tool>rm</tool><search>...</search>',
    ],
)
def test_xml_is_read_however_it_is_bent(text):
    assert asked(text) == [("topic", "Kayak", "boats")]


def test_an_answer_is_bounded_and_a_cut_off_tag_is_dropped():
    assert len(asked("".join(f"<search>word{n}</search>" for n in range(50)))) == 4
    assert asked("<fact>home<search>kay", whole=False) == [("fact", "home", "")]
    assert asked('<dates from="2026-01" to="2026-02"/><cold>no</cold>') == [
        ("dates", "2026-01 to 2026-02", "")
    ]
    assert read_answer("<nothing/>").understood
    for nonsense in (
        "",
        "Paris.",
        '{"topics": []}',
        "<" * 5_000,
        '<fact reason="...">a fact about the user that is needed</fact>',
    ):
        assert not read_answer(nonsense).understood


@pytest.mark.parametrize(
    ("text", "days"),
    [
        ("2026-02-10 to 2026-02-01", ("2026-02-01", "2026-02-10")),
        ("2024-02", ("2024-02-01", "2024-02-29")),
        ("2025", ("2025-01-01", "2025-12-31")),
        ("May 2025", ("2025-05-01", "2025-05-31")),
        ("2026-13-45", None),
        ("whenever", None),
    ],
)
def test_dates(text, days):
    found = read_days(text, date(2026, 6, 1))
    assert (found and (str(found.first), str(found.last))) == days


def test_an_opening_may_tell_nothing():
    def shown(opening):
        return vetted(
            opening, "How is my boat?", '## Kayak (last 2 March)\n- "The rudder on my boat snapped."'
        )

    assert shown("Let me think back to your boat") == "Let me think back to your boat."
    for telling in (
        "The rudder is gone.",
        "It is in Paris.",
        "It cost 40.",
        "Yes, fine.",
        "Hm. Well.",
        "[x](y)",
    ):
        assert shown(telling) == ""


def through(sifter, text, cuts):
    edges = [0, *sorted(cut % (len(text) + 1) for cut in cuts), len(text)]
    return "".join(sifter.feed(text[a:b]) for a, b in itertools.pairwise(edges)) + sifter.close()


CUTS = st.one_of(st.lists(st.integers(0, 99)), st.just(list(range(99))))


@pytest.mark.parametrize(
    ("text", "shown", "phrase"),
    [
        ("A<search_memory>my boat</search_memory>B", "AB", "my boat"),
        ("A< Search Memory >\nmy boat\n</search>B", "AB", "my boat"),
        ('A<search_memory query="my boat"/>B', "AB", "my boat"),
        ("A<search_memory>my boat\nB</search_memory>", "A\nB", "my boat"),
        ("A<search_memory>my boat", "A", "my boat"),
        ("A<search_memory></search_memory>B<search_mem", "AB", ""),
        ("1 < 2, <search> and <s", "1 < 2, <search> and <s", ""),
    ],
)
@given(cuts=CUTS)
def test_a_marker_never_shows_wherever_the_stream_is_cut(text, shown, phrase, cuts):
    sifter = Sifter(stops=False)
    assert (through(sifter, text, cuts), sifter.phrase) == (shown, phrase)


@given(cuts=CUTS)
def test_the_answer_follows_on_from_the_opening(cuts):
    for answer, joined in [
        ("Let me see. It sank.", " It sank."),
        ("\nLet go.", " Let go."),
        ("- One", "\n\n- One"),
    ]:
        assert through(Seam("Let me see."), answer, cuts) == joined

"""Fit the reader of requests to retell, and score it on what was set aside.

python -m perdure.evals.retelling.fit LONGMEMEVAL.json.gz BEAM_FOLDER MSC.jsonl.gz [--write]
"""

import textwrap
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

import click
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.linear_model import LogisticRegression

from ...engine.language import words
from ...engine.language.reading import retelling_weights
from ...engine.language.reading.retelling import RetellingReader, Weights, cues, stemmed
from ..benchmarks.loading import load_beam, load_lives, load_longmemeval, load_msc
from ..benchmarks.model import History
from ..ranking.sets import LIVES
from .examples import Example, examples, score

_FOLDS = 5
_KNOWN_FROM, _CUE_FROM, _LEAST_WEIGHT = 4, 3, 0.3
_ASKS_FROM, _ASKS_OFTENER = 8, 5
"""A term only asks if it is found so often outside a subject, and so many times oftener than inside."""
_EVERYDAY_WEIGHT = 0.25
_HEADER = '"""What `RetellingReader` goes by. Written by `python -m perdure.evals.retelling.fit`."""\n'


def fit(marked: Sequence[Example], unmarked: Sequence[Example], everyday: Sequence[str]) -> RetellingReader:
    """`marked` requests give their subjects. `everyday` messages are taken to be none, as nearly all are."""
    rest = [(case, case.text.replace(case.subject, "")) for case in marked]
    uses = Counter(stem for _, text in rest for stem in {stem for _, stem in stemmed(text)})
    known = {stem for stem, count in uses.items() if count >= _KNOWN_FROM}
    outside = Counter(term for case, text in rest if case.subject for term in words.terms(text))
    inside = Counter(term for case in marked for term in words.terms(case.subject))
    of_asking = {
        term for term, count in outside.items() if count >= _ASKS_FROM + _ASKS_OFTENER * inside[term]
    }

    cases = [(cues(case.text, known), case.kind) for case in (*marked, *unmarked)]
    retells = [(found, kind != "no", 1.0) for found, kind in cases]
    retells += [(cues(text, known), False, _EVERYDAY_WEIGHT) for text in everyday]
    in_order = [(found, kind == "order", 1.0) for found, kind in cases if kind != "no"]
    return RetellingReader(known, of_asking, _regress(retells, 3), _regress(in_order, 1))


def _regress(rows: Sequence[tuple[list[str], bool, float]], freedom: float) -> Weights:
    """Twice, the second time without the cues that hardly counted."""
    found, labels, weights = zip(*rows, strict=True)
    counter = CountVectorizer(analyzer=list, min_df=_CUE_FROM)
    matrix = counter.fit_transform(found)
    model = LogisticRegression(C=freedom, fit_intercept=False, solver="liblinear", random_state=0)
    kept = abs(model.fit(matrix, labels, weights).coef_[0]) >= _LEAST_WEIGHT
    fitted = model.fit(matrix[:, kept], labels, weights).coef_[0].round(1).tolist()
    return dict(zip(counter.get_feature_names_out()[kept].tolist(), fitted, strict=True))


def _said(histories: Sequence[History]) -> set[str]:
    return {m.text for each in histories for m in each.messages if m.role == "user" and stemmed(m.text)}


def _source(reader: RetellingReader) -> str:
    tables = {
        "KNOWN": sorted(reader.known),
        "OF_ASKING": sorted(reader.of_asking),
        "RETELLS": [f"{cue}={weight}" for cue, weight in reader.retells.items()],
        "IN_ORDER": [f"{cue}={weight}" for cue, weight in reader.in_order.items()],
    }
    texts = {
        name: textwrap.fill(" ".join(each), 110, break_on_hyphens=False) for name, each in tables.items()
    }
    return "\n".join([_HEADER, *(f'{name} = """\n{text}\n"""\n' for name, text in texts.items())])


@click.command(help=__doc__)
@click.argument("paths", nargs=3, type=click.Path(exists=True, path_type=Path))
@click.option("--write", is_flag=True, help="Replace engine/language/reading/retelling_weights.py.")
def main(paths: Sequence[Path], write: bool) -> None:
    loaders = load_longmemeval, load_beam, load_msc
    histories = [each for load, path in zip(loaders, paths, strict=True) for each in load(path).histories]
    lives, aside = load_lives(LIVES).histories, _said(histories[::_FOLDS])
    asked = [
        Example(question.category if question.category in ("summary", "order") else "no", question.text)
        for each in lives
        for question in each.questions
    ]
    reader = fit(examples("fitted"), asked, sorted(_said([*histories, *lives]) - aside))
    if write:
        Path(retelling_weights.__file__).write_text(_source(reader), "utf-8", newline="\n")
    for name, rate in score(reader, examples("set_aside")).items():
        click.echo(f"{name}: {rate}")
    click.echo(f"everyday messages mistaken: {sum(bool(reader.read(t)) for t in aside)} of {len(aside):,}")


if __name__ == "__main__":
    main()

"""The counts as Markdown, and the cases behind them."""

from collections import Counter
from collections.abc import Iterator, Sequence
from datetime import UTC
from itertools import islice

from ..intervals import Rate
from ..report import table
from .hearing import Heard
from .judge import Verdict, asks, fault, moments, reminders, verdict

_MOMENTS_SHOWN = 7


def summary(results: Sequence[Heard]) -> str:
    judged = [(each, verdict(each, each.case.wanted)) for each in results if each.case.wanted]
    idle = [each for each in results if not each.case.wanted]
    requests = {one.value: Rate.of(given is one for _, given in judged) for one in Verdict}
    requests["drew a question or an alternative"] = Rate.of(asks(each) for each, _ in judged)
    others = {
        "made a reminder or a cue": Rate.of(bool(reminders(each)) for each in idle),
        "made a follow-up thread": Rate.of(any(p.kind == "thread" for p in each.plans) for each in idle),
    }
    kinds = {
        kind: Rate.of(given is Verdict.RIGHT for each, given in judged if each.case.kind == kind)
        for kind, _ in Counter(each.case.kind for each, _ in judged).most_common()
    }
    return "\n\n".join(
        table([heading, "cases (95% interval)"], [[name, str(rate)] for name, rate in rates.items()])
        for heading, rates in (("requests", requests), ("no request", others), ("right, by kind", kinds))
    )


def details(results: Sequence[Heard]) -> Iterator[str]:
    """Each case that went wrong, drew a question, or made a plan unasked."""
    for heard in results:
        case, wanted, zone = heard.case, heard.case.wanted, heard.case.now.tzinfo or UTC
        if wanted:
            given, made = verdict(heard, wanted), reminders(heard)
            if given is Verdict.RIGHT and not asks(heard):
                continue
            why = fault(made, wanted, zone) if made and given is not Verdict.RIGHT else ""
            heading = f"{given.value}{why and f' ({why})'}"
        elif heard.plans:
            heading = "not asked for"
        else:
            continue
        lines = [
            f"{heading}: {' / '.join(case.messages)}",
            f"now     {case.now:%a %Y-%m-%dT%H:%M} {case.zone}",
        ]
        if wanted:
            total = "endless" if wanted.total is None else f"{wanted.total} in all"
            lines.append(f"wanted  {' '.join(window.written for window in wanted.due)} ({total})")
        for plan in heard.plans:
            times = " ".join(
                f"{each:%Y-%m-%dT%H:%M}" for each in islice(moments([plan], zone), _MOMENTS_SHOWN)
            )
            lines.append(
                f'stored  {plan.kind} "{plan.text}" {"" if plan.kind == "thread" else times}'.rstrip()
            )
        yield "\n  ".join([*lines, f"reply   {' '.join(heard.reply.split())}"])

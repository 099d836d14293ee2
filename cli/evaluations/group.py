"""`eval`: measure the real engine on throwaway storage."""

from ..groups import DefaultingGroup, Listed

_COMMANDS = [
    ("hypotheses", "scenarios:hypotheses", "H1 to H4, in seconds; exits with 1 if any fails."),
    ("scenarios", "scenarios:scenarios", "The harder suite, beside five simpler methods."),
    ("reminders", "reminders:reminders", "Ask for reminders in careless words, and check what was set."),
    ("locomo", "benchmarks:locomo", "Recall over long conversations between two people."),
    ("longmemeval", "benchmarks:longmemeval", "Recall over chats with an assistant, updates included."),
    ("beam", "benchmarks:beam", "Recall over long work with an assistant."),
    ("msc", "benchmarks:msc", "Find the turn behind each line noted from people's chats."),
    ("prefeval", "benchmarks:prefeval", "Whether a preference is there when a request needs it."),
    ("years", "growth:years", "Correctness, context size, time and disk over simulated years."),
    ("speed", "growth:speed", "Time and memory at several sizes of history."),
    ("servers", "stress:servers", "Serve many people from two processes, and kill one."),
    ("faults", "stress:faults", "Kill the server at random moments of its work."),
    ("crowd", "stress:crowd", "Have many people chat at once with a real server."),
    ("stall", "stalls:stall", "Have one person paste long texts while another chats."),
    ("fuzz", "stalls:fuzz", "Seek texts on which a pattern or parser is slow."),
    ("import", "stress:large_import", "Time an import of real or generated messages."),
]

evaluate = DefaultingGroup(
    "eval",
    [Listed(name, f"evaluations.{place}", summary) for name, place, summary in _COMMANDS],
    subcommand_metavar="[NAME] [ARGS]...",
    help="Measure memory, with no language model.\n\nWith no NAME, it runs the hypotheses.",
)

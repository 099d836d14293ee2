"""`eval`: measure the real engine on throwaway storage."""

from ..common import DefaultingGroup
from .benchmarks import locomo, longmemeval, prefeval
from .growth import speed, years
from .reminders import reminders
from .scenarios import hypotheses, scenarios
from .stalls import fuzz, stall
from .stress import crowd, faults, large_import, servers

evaluate = DefaultingGroup(
    "eval",
    [
        hypotheses,
        scenarios,
        reminders,
        locomo,
        longmemeval,
        prefeval,
        years,
        speed,
        servers,
        faults,
        crowd,
        stall,
        fuzz,
        large_import,
    ],
    subcommand_metavar="[NAME] [ARGS]...",
    help="Measure memory, with no language model.\n\nWith no NAME, it runs the hypotheses.",
)

"""Parts that can be switched off, to show that a scenario passes because of them."""

from typing import Literal

Mechanism = Literal["recall", "supersession", "critical", "expiry"]

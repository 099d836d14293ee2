"""Background model use, one row for each day and purpose."""

from dataclasses import asdict, dataclass
from datetime import date

from ...engine.ports.usage import Use
from .database import Database


@dataclass(frozen=True)
class SqlUsage:
    database: Database

    async def reserve(self, day: date, purpose: str, cap: int) -> bool:
        async with self.database.transaction("usage") as tx:
            sql = "SELECT coalesce(sum(calls), 0) FROM model_use WHERE day = ?"
            if await tx.value(sql, [day.toordinal()]) >= cap:
                return False
            await tx.run(
                """INSERT INTO model_use (day, purpose, calls) VALUES (?, ?, 1)
                ON CONFLICT (day, purpose) DO UPDATE SET calls = model_use.calls + 1""",
                [day.toordinal(), purpose],
            )
        return True

    async def add(self, day: date, purpose: str, use: Use) -> None:
        async with self.database.transaction("usage") as tx:
            await tx.run(
                """UPDATE model_use SET calls = calls + :calls, cost = coalesce(cost + :cost, cost, :cost),
                    prompt_tokens = prompt_tokens + :prompt_tokens,
                    reply_tokens = reply_tokens + :reply_tokens
                WHERE (day, purpose) = (:day, :purpose)""",
                asdict(use) | {"day": day.toordinal(), "purpose": purpose},
            )

    async def since(self, day: date) -> dict[str, Use]:
        rows = await self.database.read.all(
            """SELECT purpose, sum(calls), sum(prompt_tokens), sum(reply_tokens), sum(cost) FROM model_use
            WHERE day >= ? GROUP BY purpose ORDER BY purpose""",
            [day.toordinal()],
        )
        return {purpose: Use(*totals) for purpose, *totals in rows}

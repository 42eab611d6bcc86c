from functools import cached_property, lru_cache
from typing import Any

from pydantic_core import from_json, to_json
from sqlalchemy.orm import Mapped, mapped_column

from question_bank.papers.plan import Plan, PlanSlot
from quizapp.database import CompressedJson

_FILES = ("sources", "shared")


@lru_cache(maxsize=16)
def _read_outline(text: bytes) -> Plan:
    """Every page of an exam reads the same one."""
    return Plan.from_json(from_json(text))


class HasPlan:
    """A row with a plan. Its families' files are long and only writing questions needs them, so they are kept apart."""

    frozen_plan: Mapped[dict[str, Any]]
    frozen_files: Mapped[dict[str, Any] | None] = mapped_column(CompressedJson, deferred=True)

    @cached_property
    def outline(self) -> Plan:
        """Without the files."""
        return _read_outline(to_json(self.frozen_plan))

    @property
    def slots(self) -> tuple[PlanSlot, ...]:
        return self.outline.slots

    @property
    def plan(self) -> Plan:
        return Plan.from_json(self.frozen_plan | (self.frozen_files or {}))

    @plan.setter
    def plan(self, plan: Plan) -> None:
        whole = plan.to_json()
        self.frozen_files = {name: whole.pop(name) for name in _FILES if name in whole}
        self.frozen_plan = whole
        vars(self).pop("outline", None)


Planned = Plan | HasPlan
"""For code that needs only the slots."""

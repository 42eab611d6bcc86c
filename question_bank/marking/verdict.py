"""What was decided about one number, and the two lapses that cost marks only once in a question."""

from collections.abc import Mapping
from typing import NamedTuple

from question_bank.marking.held import Figure
from question_bank.marking.notation import Reading
from question_bank.marking.result import Status
from question_bank.marking.slips import OVER_ROUNDED
from question_bank.model.steps import Slip


class Verdict(NamedTuple):
    status: Status
    reading: Reading
    slip: Slip | None = None
    impossible: bool = False
    sources: tuple[Figure, ...] = ()
    """The results of sound working, from the student's own figures, that the entry stands for."""

    @property
    def explained(self) -> bool:
        return self.status.credited or bool(self.slip or self.sources)

    @property
    def over_rounded(self) -> bool:
        return self.slip is OVER_ROUNDED

    @property
    def from_error(self) -> bool:
        """Whether it can be reached only from an earlier wrong entry."""
        return all(source.from_error for source in self.sources)

    def credited(self) -> "Verdict":
        return self._replace(status=Status.FOLLOWED_THROUGH if self.from_error else Status.ROUNDED_EARLY)


def charge_once(verdicts: Mapping[str, Verdict]) -> dict[str, Verdict]:
    """Only the first impossible entry, and the first that is rounded too far, lose marks for that.

    Later ones are credited if they were soundly worked. An impossible entry that nothing explains is simply wrong, and
    does not count as the first. `verdicts` come in order of working.
    """
    paid_for_impossible = paid_for_rounding = False
    charged = {}
    for name, verdict in verdicts.items():
        owes = (verdict.impossible and not paid_for_impossible) or (verdict.over_rounded and not paid_for_rounding)
        charged[name] = verdict.credited() if verdict.sources and not owes else verdict
        paid_for_impossible |= verdict.impossible and verdict.explained
        paid_for_rounding |= verdict.over_rounded
    return charged

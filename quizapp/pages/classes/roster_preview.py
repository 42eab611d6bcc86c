"""How a roster is being read: the reader's guesses, under the teacher's corrections."""

from dataclasses import replace

from werkzeug.datastructures import MultiDict

from question_bank import InputError
from quizapp.accounts.models import User
from quizapp.classes.matching import Match, match
from quizapp.classes.models import Course
from quizapp.classes.roster_columns import ROLES
from quizapp.classes.roster_file import layout_of, read_roster, roster_table
from quizapp.digests import fingerprint


class Preview:
    """It goes as far as it can, so that the page can show what is wrong and offer the choices that mend it."""

    def __init__(self, course: Course, teacher: User, data: bytes, sent: MultiDict[str, str] | None = None) -> None:
        sent = sent or MultiDict()
        self.table = roster_table(data, sent.get("sheet"))
        self.labels: list[str] = []
        self.columns: dict[str, int] = {}
        self.matches: list[Match] = []
        self.problem = ""
        self.name_order_is_guessed = False
        try:
            layout = layout_of(self.table)
            self.labels, self.columns = layout.labels, layout.columns
            if sent.get("read_from") == self.table.sheet:
                picks = {role: sent.get(f"column-{role}", -1, type=int) for role in ROLES}
                self.columns = {role: index for role, index in picks.items() if 0 <= index < len(self.labels)}
            self.name_order_is_guessed = (
                not layout.headings and self.columns == layout.columns and "last" in self.columns
            )
            self.matches = match(course, teacher, read_roster(layout, self.columns))
        except InputError as reason:
            if not (self.labels or self.table.sheets[1:]):
                raise
            self.problem = str(reason)
        self.is_as_shown = sent.get("shown") == self.state and not self.problem
        self.taken = self.guessed = {
            each.entry.row for each in self.matches if not (each.entry.problem or each.entry.doubt)
        }
        self.strangers = {each.entry.row for each in self.matches if each.may_be_a_namesake}
        """The rows that are not taken to be the student of that name in another class."""
        if sent.get("read_from") == self.table.sheet:
            self._keep_ticks(sent)

    def _keep_ticks(self, sent: MultiDict[str, str]) -> None:
        """A tick that the teacher changed stands, even if the columns have changed too."""
        ticked, same = (set(sent.getlist(name, type=int)) for name in ("take", "same"))
        were_ticked, were_offered = (
            {int(row) for row in sent.get(name, "").split() if row.isdecimal()} for name in ("guessed", "offered")
        )
        self.taken = (self.taken - (were_ticked - ticked)) | (ticked - were_ticked)
        self.strangers = (self.strangers | were_offered) - same

    @property
    def state(self) -> str:
        found = []
        for each in self.matches:
            place = each.member or each.elsewhere
            found.append((each.entry, place.user_id if place else None))
        return fingerprint(found)

    @property
    def chosen(self) -> list[Match]:
        sound = (each for each in self.matches if each.entry.row in self.taken and not each.entry.problem)
        return [replace(each, elsewhere=None) if each.entry.row in self.strangers else each for each in sound]

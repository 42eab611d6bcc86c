"""Whatever a teacher makes can be renamed, copied and deleted. This is the part that all such things share."""

from quizapp.web.forms import Form, line_field
from quizapp.web.stale import EditForm

LONGEST_TITLE = 120


class RenameForm(EditForm):
    title = line_field("Title", LONGEST_TITLE)

    def __init__(self, title: str) -> None:
        super().__init__({"title": title[:LONGEST_TITLE]})


class CopyForm(Form):
    title = line_field("Title of the copy", LONGEST_TITLE)


def title_of_copy(title: str) -> str:
    return f"{title[: LONGEST_TITLE - 7]} (copy)"

"""The Data pages show how a table was read, and take corrections, before anything is saved."""

import io

from bs4 import BeautifulSoup

from quizapp.database import db
from quizapp.datasets.models import SavedDataset
from tests.tables.test_workbooks import workbook

MARKS = "Name,Hours,Mark (%)\nAnn,2,30\nBo,4,45\nCy,5,50\nDi,9,70\nEd,7,\nAverage,5.4,48.75\n"
ALONG_ROWS = "Student,Ann,Bo,Cy,Di\nHours,2,4,5,9\nMark,30,45,50,70\n"


class Page:
    """The page that checks the pairs, sent on as a browser would send it."""

    def __init__(self, school, table):
        self.school = school
        data = table if isinstance(table, bytes) else table.encode()
        self._take(school.teacher.post("/data", {"file": (io.BytesIO(data), "table")}))

    def _take(self, response):
        self.response, self.soup = response, BeautifulSoup(response.text, "html.parser")
        return self

    def fields(self):
        fields = {}
        for box in self.soup.select("main input:not([type=checkbox]), main input[checked]"):
            fields.setdefault(box["name"], []).append(box.get("value", ""))
        for menu in self.soup.select("main select:has(option)"):
            fields[menu["name"]] = [(menu.select_one("[selected]") or menu.option)["value"]]
        return fields

    def send(self, **changes):
        return self._take(self.school.teacher.post("/data/new", self.fields() | changes))

    def rows(self, part):
        rows = self.soup.select(f"#{part} tbody tr")
        return [" ".join(" ".join(cell.get_text(" ") for cell in row.select("th, td")[:3]).split()) for row in rows]

    def saved(self):
        assert self.response.status_code == 303, self.soup.get_text()
        with self.school.app.app_context():
            return db.session.get(SavedDataset, int(self.response.location.split("/")[2])).dataset


def test_the_pairs_and_the_rows_left_out_are_shown_and_then_saved(school):
    page = Page(school, MARKS)
    assert page.rows("pairs") == ["2 Ann 2 30", "3 Bo 4 45", "4 Cy 5 50", "5 Di 9 70"]
    assert page.rows("left-out") == [
        '6 Ed Column "Mark (%)" has no value. 7',
        '7 Average It is a summary ("Average"). 5.4 48.75',
    ]
    data = page.send().saved()
    assert (data.x.name, data.x.values, data.y.name, data.y.unit) == ("Hours", (2, 4, 5, 9), "Mark", "%")


def test_rows_and_units_can_be_corrected(school):
    page = Page(school, MARKS).send(update="", keep="7", leave_out="2", y_unit="", x_name="Revision")
    assert page.rows("left-out")[0] == "2 Ann You chose to leave it out. 2 30"
    data = page.send().saved()
    assert (data.x.name, data.x.values, data.y.unit) == ("Revision", (4, 5, 9, 5.4), "")


def test_a_table_along_its_rows(school):
    page = Page(school, ALONG_ROWS)
    assert page.rows("pairs")[0] == "2 Ann 2 30"
    assert page.send(update="", along="columns").rows("pairs") == ["2 Hours 5 9", "3 Mark 50 70"]
    data = page.send(update="", along="rows").send().saved()
    assert (data.x.name, data.x.values, data.y.name, data.y.values) == ("Hours", (2, 4, 5, 9), "Mark", (30, 45, 50, 70))


def test_pairs_that_have_not_been_seen_are_not_saved(school):
    page = Page(school, MARKS).send(x="#3", y="#2", y_name="Revision")
    assert "Nothing is saved yet" in page.response.text
    data = page.send().saved()
    assert (data.x.name, data.x.unit, data.y.name, data.y.values) == ("Mark", "%", "Revision", (2, 4, 5, 9))


def test_any_sheet_can_be_chosen_and_one_with_no_numbers_is_no_dead_end(school):
    spring = [["Seen", "Mark"], [(0.5, "0%"), 4], [(0.6, "0%"), 7], [(0.9, "0%"), 8]]
    page = Page(school, workbook(Notes=[["a", "b"], ["c", "d"]], Autumn=[[1, 2], [3, 5], [4, 4]], Spring=spring))
    assert page.fields()["sheet"] == ["Autumn"]
    assert "has no numbers" in page.send(update="", sheet="Notes", leave_out="1").response.text
    data = page.send(update="", sheet="Spring").send().saved()
    assert (data.x.name, data.x.unit, data.x.values) == ("Seen", "%", (50, 60, 90))


def test_a_cell_that_cannot_be_read_can_be_left_out(school):
    page = Page(school, MARKS.replace("Bo,4", "Bo,<b>four"))
    assert page.response.status_code == 422
    assert "3 Bo <b>four 45" in page.rows("pairs")
    assert page.send(leave_out="3").saved().x.values == (2, 5, 9)


def test_a_long_table_lists_its_ends_and_saves_it_all(school):
    page = Page(school, "x,y\n" + "".join(f"{row},{row % 7}\n" for row in range(2000)))
    assert (len(page.rows("pairs")), page.rows("pairs")[-1]) == (520, "2001 1999 4")
    assert page.send().saved().n == 2000

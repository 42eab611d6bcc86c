"""Correcting how a table was read, on a phone."""

from tests.browser.accessibility import faults_of
from tests.browser.test_every_page import PHONE, signed_in_as
from tests.tables.test_workbooks import workbook


def test_choosing_a_sheet_and_leaving_out_a_row(school, site, new_page):
    names = ["Ann Lee", "Wolfeschlegelsteinhausenbergerdorff-Featherstonehaugh", "Cy", "Di", "Ed", "Flo"]
    marks = zip(names, (0.72, 2 / 3, 0.65, 0.98, 0.9, 0.8), (55, 66, 41, 88, "absent", 70), strict=True)
    rows = [["Name", "Attendance", "Score"], *([name, (seen, "0%"), mark] for name, seen, mark in marks)]
    book = workbook(Autumn=[["x", "y"], [1, 2], [3, 5]], Spring=[*rows, ["Class average", (0.786, "0%"), 64]])
    page = signed_in_as(school.teacher, new_page, site, viewport=PHONE)
    page.goto(f"{site}/data")
    page.set_input_files("#file", {"name": "marks.xlsx", "mimeType": "application/octet-stream", "buffer": book})
    page.get_by_role("button", name="Choose the columns").click()
    page.get_by_label("Sheet").select_option("Spring")
    page.get_by_role("button", name="Show my changes").first.click()
    page.get_by_label("Leave out row 4").check()
    assert faults_of(page) == []
    page.get_by_role("button", name="Save and analyse").last.click()
    page.get_by_text("4 pairs of Attendance").wait_for()

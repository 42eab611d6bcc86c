"""A teacher with a class, set up through the site's own pages."""

import io
from copy import copy
from pathlib import Path

from bs4 import BeautifulSoup

import quizapp
from quizapp.accounts.services import find_account
from quizapp.accounts.tickets import invite_teacher
from quizapp.attempts.services import close_overdue
from quizapp.paper_sets import jobs
from quizapp.server import worker
from quizapp.server.paper_process import run_next_job
from tests.examples import keys
from tests.web.visitor import Form, Visitor, question_at, soup

PASSWORD = "correct horse"
# The clock starts at 09:00 UTC on 1 March 2027, when London is on UTC.
TERMS = {"title": "Test", "opens_at": "2027-03-01T09:00", "closes_at": "2027-03-01T11:00", "minutes": 50}
TERMS |= {"attempts": 1, "counts": "best", "release": "after_close", "weight": 1}
QUESTIONS = {"twos": 0, "fives": 0, "tens": 0, "families": ["interpret-slope", "pearson"]}
OWN_QUESTION = (Path(quizapp.__file__).parent / "demo_question.toml").read_text("utf-8")


class School:
    def __init__(self, app, clock):
        self.app, self.clock = app, clock
        self.teacher = self.new_teacher("teacher")
        self.course = self.new_class("Stats")
        self.code = self.teacher.page(self.course).code.text

    def in_a_copy(self, app, clock):
        """The same school, for an app that runs on a copy of its data folder."""
        school = copy(self)
        school.app, school.clock, school.teacher = app, clock, self.teacher.after_restart(app)
        school.teacher.id, school.teacher.token = self.teacher.id, self.teacher.token
        return school

    def new_teacher(self, username):
        with self.app.app_context():
            link = f"/invitation/{invite_teacher(self.clock())}"
        return self._register(link, username)

    def new_student(self, username, name=None, code=None):
        student = self._register("/register", username, name)
        assert student.post("/classes/join", {"code": code or self.code}).status_code == 303
        return student

    def _register(self, address, username, name=None):
        visitor = Visitor(self.app)
        assert (
            visitor.enter(address, name=name or username.title(), username=username, password=PASSWORD).status_code
            == 303
        )
        with self.app.app_context():
            visitor.id = find_account(username).id
        return visitor

    def new_class(self, name, teacher=None, **fields):
        made = (teacher or self.teacher).post("/classes", {"name": name, "time_zone": "Europe/London"} | fields)
        return made.location.removesuffix("/students")

    def preview(self, roster, course=None):
        data = roster.encode() if isinstance(roster, str) else roster
        page = self.teacher.post(f"{course or self.course}/students", {"file": (io.BytesIO(data), "roster.csv")})
        return Form(self.teacher, soup(page), "", "#preview")

    def change(self, action, *students, course=None, **fields):
        """Ticks the students, presses a button, and says yes if it is asked."""
        address, who = f"{course or self.course}/students/change", [student.id for student in students]
        return self.teacher.insist(address, {"action": action, "who": who, **fields})

    def try_to_assign(self, kind="exam", course=None, **changes):
        fields = TERMS | QUESTIONS | {"tolerance": 0, "follow_through": "y", "create": ""} | changes
        return self.teacher.post(f"{course or self.course}/assignments/new?kind={kind}", fields)

    def assign(self, **changes):
        response = self.try_to_assign(**changes)
        if "already has work called" in response.text:
            response = Form(self.teacher, soup(response), response.request.full_path, "#ask").send()
        assert response.status_code == 303, response.text
        return response.location

    def start(self, student, assignment, **fields):
        return student.post(f"{assignment}/start", fields).location

    def sit(self, student, assignment, first=None, second=lambda right: {}):
        """Hands in the model answers, with another answer to question 1 or changes to question 2."""
        attempt = self.start(student, assignment)
        right = keys(question_at(self.app, attempt, 2))
        student.save(attempt, **({"answer": first} if first is not None else keys(question_at(self.app, attempt))))
        student.save(attempt, q=2, **right | second(right))
        student.submit(attempt, {"anyway": ""})
        self.work()
        return attempt

    def answer(self, student, homework, position, changes=lambda right: {}):
        """One try at a question of homework, with the model answers or changes to them."""
        attempt = self.start(student, homework, position=position)
        right = keys(question_at(self.app, attempt))
        student.submit(f"{attempt}?q={position}", {"anyway": ""}, **right | changes(right))
        student.page(attempt)
        return attempt

    def allow(self, student, assignment, **allowance):
        fields = {"extra_minutes": 0, "extra_attempts": 0} | allowance
        assert self.teacher.post(f"{assignment}/students/{student.id}", fields).status_code == 303

    def regrade(self, assignment, query="", **changes):
        return self.teacher.form(f"{assignment}/regrade{query}").after(changes).send(apply="")

    def work(self):
        with self.app.app_context():
            close_overdue(self.clock())
            while worker.work():
                pass

    def print_papers(self, **changes):
        fields = {"title": "Test", "kind": "pdf", "size": 2, "course": 0, "page_size": "a4", "create": ""}
        response = self.teacher.post("/papers/new", fields | QUESTIONS | changes)
        assert response.status_code == 303, response.text
        return response.location

    def make_files(self, in_own_process=False):
        """The server gives each job a process, which takes longer to start than a small job does."""
        with self.app.app_context():
            if in_own_process:
                assert run_next_job()
            else:
                jobs.do_job(jobs.claim_next(self.clock()).id)

    def save_data(self):
        table = "Hours;Score\n1;50\n2,5;54\n3;absent\n4;61\n5;60\n7;72\n8;71\n"
        form = BeautifulSoup(self.teacher.post("/data", {"pasted": table}).text, "html.parser")
        columns = {axis: form.select_one(f"[name={axis}] [selected]")["value"] for axis in "xy"}
        response = self.teacher.post("/data/new", columns | {"carried": form.select_one("[name=carried]")["value"]})
        assert response.status_code == 303, response.text
        return response.location

    def write_question(self, source=OWN_QUESTION, teacher=None):
        """Imports it, and returns its address."""
        response = (teacher or self.teacher).post("/questions", {"file": (io.BytesIO(source.encode()), "own.toml")})
        assert response.status_code == 303, soup(response).select_one("#errors")
        return response.location.rpartition("/")[0]

    def build_paper(self, *families, teacher=None):
        paper = (teacher or self.teacher).form("/builder/new").send(empty="").location
        for family in families:
            assert (teacher or self.teacher).post(f"{paper}/add", {"family": family}).status_code == 303
        return paper

    def set_paper(self, paper, kind="exam", **changes):
        return self.assign(kind=f"{kind}&paper={paper.split('/')[2]}", **changes)

    def gradebook(self, query="", course=None):
        rows = self.teacher.page(f"{course or self.course}/gradebook{query}").select(".gradebook tbody tr")
        return {row.th.text: [cell.text for cell in row.select("td")[1:]] for row in rows if row.th}

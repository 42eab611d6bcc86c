"""A site that is registered with a test LMS, and browsers that go between the two."""

from urllib.parse import parse_qsl, urlsplit

import requests

from quizapp.lms.turns import take_turns
from tests.examples import keys
from tests.web.school import QUESTIONS, TERMS
from tests.web.visitor import Form, Visitor, question_at, soup


def invitation(teacher):
    return urlsplit(teacher.page(teacher.post("/lti/invitations").location).select_one("#address").text).path


class Campus:
    def __init__(self, school, lms):
        self.school, self.app, self.clock, self.lms = school, school.app, school.clock, lms
        lms.fetch_keys = lambda: self.app.test_client().get("/lti/jwks").json
        assert self.app.test_client().get(lms.registration_address(invitation(school.teacher))).status_code == 200

    def reply(self, visitor, who, course="stats", link="", **changes):
        """What the LMS posts back, once the visitor has begun a launch in a window."""
        login = self.lms.login(who, course, str(link))
        begun = visitor.client.post("/lti/login", data=login, headers={"Sec-Fetch-Dest": "document"})
        return self.lms.reply_to(dict(parse_qsl(urlsplit(begun.location).query)), **changes)

    def launch(self, who, course="stats", link="", visitor=None, **changes):
        """The visitor, with the response that they `landed` on and its path, `at`."""
        visitor = visitor or Visitor(self.app)
        reply = self.reply(visitor, who, course, link, **changes)
        visitor.landed = visitor.client.post("/lti/launch", data=reply, follow_redirects=True)
        visitor.at, visitor.token = visitor.landed.request.path, None
        return visitor

    def in_a_frame(self, who="tess", course="stats"):
        """Deep linking, with no cookies."""
        visitor = Visitor(self.app)
        visitor.client = self.app.test_client(use_cookies=False)
        return self.launch(who, course, "choose", visitor)

    def connect(self, who="tess", course="stats", link="", **fields):
        teacher = self.launch(who, course, link)
        done = Form(teacher, soup(teacher.landed), teacher.at, "#connect").send(fields)
        teacher.at = teacher.client.get(done.location, follow_redirects=True).request.path
        self.turn()
        return teacher

    def hand_back(self, page):
        form = page.select_one("#returning")
        assert requests.post(form["action"], {"JWT": form.input["value"]}, timeout=10).ok
        return len(self.lms.links) - 1

    def set_work(self, kind="exam", course="stats", **changes):
        """Sets it from inside the LMS, and returns the number of its link."""
        frame = self.in_a_frame(course=course)
        fields = TERMS | QUESTIONS | {"tolerance": 0, "follow_through": "y", "create": ""} | changes
        address = frame.at.replace("choose", f"new/{kind}")
        page = soup(frame.client.post(address, data=fields, follow_redirects=True))
        if "already has work called" in page.text:
            page = frame.page(Form(frame, page, address, "#ask").send().location)
        return self.hand_back(page)

    def sit(self, who, link=0, course="stats", start=None, **wrong):
        """Hands in the model answers, with any changes to question 2."""
        student = self.launch(who, course, link)
        attempt = student.post(start or student.at).location
        for position, changes in ((1, {}), (2, wrong)):
            student.save(attempt, q=position, **keys(question_at(self.app, attempt, position)) | changes)
        student.submit(attempt, {"anyway": ""})
        self.school.work()
        return attempt

    def turn(self, **later):
        self.clock.advance(**later)
        with self.app.app_context():
            take_turns()

"""A class follows the members of its course in the LMS."""

from collections import Counter
from collections.abc import Sequence
from datetime import datetime

from pylti1p3.names_roles import NamesRolesProvisioningService
from sqlalchemy import select

from quizapp.classes.matching import identifiers_of
from quizapp.classes.models import Course, Member
from quizapp.classes.roster_file import MAX_STUDENTS
from quizapp.classes.services import members_of, remove_teacher
from quizapp.database import db, writing
from quizapp.housekeeping.students import remove
from quizapp.lms.connections import connection_of
from quizapp.lms.models import Connection
from quizapp.lms.people import enrol, identities_of, unlisted_teachers
from quizapp.phrases import naming
from quizapp.platforms.identities import reached_from_an_lms
from quizapp.platforms.messages import Person
from quizapp.platforms.models import Identity
from quizapp.platforms.outgoing import Connector, LmsFault
from quizapp.refusals import Refused


def read_roster(connection: Connection, connector: Connector) -> list[Person]:
    if not connection.roster_url:
        raise LmsFault("The LMS does not share its list of members, so students appear as they first open a link.")
    service = NamesRolesProvisioningService(connector, {"context_memberships_url": connection.roster_url})
    db.session.commit()
    people = [person for each in service.get_members() if (person := Person.model_validate(each)).belongs]
    if not people:
        raise LmsFault("The LMS listed nobody, so the class was left as it is.")
    if sum(not person.teaches for person in people) > MAX_STUDENTS:
        raise LmsFault(f"The LMS lists over {MAX_STUDENTS:,} students, so they appear as they first open a link.")
    return people


def _once_listed(connection: Connection, people: list[Person]) -> set[int]:
    """Their user ids. Moodle lists a non-editing teacher as a student, so a leaver's other account counts too."""
    was_listed = Identity.id.in_(connection.listed)
    left = set(db.session.scalars(select(Identity.subject).where(was_listed))) - {person.subject for person in people}
    theirs = select(Identity.user_id).filter_by(platform_id=connection.platform_id)
    return set(db.session.scalars(theirs.where(was_listed | Identity.subject.in_(left))))


def follow(connection: Connection, people: list[Person], now: datetime) -> None:
    """Somebody who has left keeps their work. Those whom the LMS never listed are not its to remove."""
    course, identities = connection.course, identities_of(connection.platform_id, people, now)
    # A student's launch takes such a teacher out of the class, which needs another to stay.
    unlisted = unlisted_teachers(connection) if any(person.teaches for person in people) else {}
    present = {
        person: identity.user
        for person, identity in identities.items()
        if person.teaches or person.subject not in unlisted
    }
    enrol(course, present, now)
    gone = _once_listed(connection, people) - {user.id for user in present.values()}
    gone |= {identity.user_id for person, identity in identities.items() if person not in present}
    remove([member for member in members_of(course) if member.user_id in gone], now)
    for teacher in members_of(course, teaching=True):
        if teacher.user_id in gone and len(members_of(course, teaching=True)) > 1:
            remove_teacher(course, teacher.user_id)
    # A class keeps its last teacher. They stay listed, so that they are removed once it has another.
    last_teacher = gone & {each.user_id for each in members_of(course, teaching=True)}
    still_to_go = db.session.scalars(select(Identity.id).where(Identity.user_id.in_(last_teacher))).all()
    with writing(fresh=False):
        connection.listed = sorted({*(identity.id for identity in identities.values()), *still_to_go})


def strangers(connection: Connection) -> list[Member]:
    """The students whom the LMS does not know."""
    members = members_of(connection.course)
    linked = reached_from_an_lms(member.user for member in members)
    return [member for member in members if member.user_id not in linked]


def likely_doubles(connection: Connection) -> list[tuple[Member, Member]]:
    """Pairs of an account from before the class was connected, and one that the LMS made, for a teacher to confirm."""
    earlier = {each: identifiers_of(each) for each in strangers(connection)}
    others = (each for each in members_of(connection.course) if each not in earlier)
    made = {each: identifiers_of(each) for each in others if not each.user.password_hash}
    pairs = [(old, new) for old, of_old in earlier.items() for new, of_new in made.items() if of_old & of_new]
    uses = Counter(member for pair in pairs for member in pair)
    return [(old, new) for old, new in pairs if uses[old] == uses[new] == 1]


def check_can_leave(course: Course, members: Sequence[Member]) -> None:
    """Raises Refused if the LMS still lists any of them, since its next roster would put them back."""
    if (connection := connection_of(course)) and not course.archived:
        listed = set(db.session.scalars(select(Identity.user_id).where(Identity.id.in_(connection.listed))))
        if names := [member.user.signature for member in members if member.user_id in listed]:
            lead = "Take them out of the course in the LMS first, and read its members again. It still lists"
            raise Refused(naming(lead, names))

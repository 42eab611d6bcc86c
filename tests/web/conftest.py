import pytest


@pytest.fixture
def ana(school):
    return school.new_student("ana")


@pytest.fixture
def ben(school):
    return school.new_student("ben")


@pytest.fixture
def second(school):
    """Another class of the same teacher's."""
    return school.new_class("Second")

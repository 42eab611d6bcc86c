"""The syllabus's worked examples, and a short way to mark on them."""

from functools import cache

from question_bank import Dataset, Rules, built_in, generate, mark


def dataset(x, y, x_name="hours studied", y_name="exam score", x_unit="hours", y_unit="marks"):
    return Dataset.from_json(
        {"x": {"name": x_name, "unit": x_unit, "values": x}, "y": {"name": y_name, "unit": y_unit, "values": y}}
    )


STUDY_HOURS = dataset(list(range(2, 12)), [52, 55, 61, 64, 70, 72, 78, 82, 85, 91])
FIVE_PAIRS = dataset([1, 2, 3, 4, 5], [2, 4, 5, 4, 5])
JUDGES = dataset([1, 2, 3, 4, 5, 6, 7, 8], [2, 1, 4, 3, 6, 5, 8, 7], "first judge", "second judge", "", "")


@cache
def issued(family, seed):
    """The question of a family's id and a seed. Many tests read the whole bank's first few, so each is written once."""
    return generate(family, seed)


def marked(family, data, answers, at=None, **rules):
    return mark(generate(family, 0, dataset=data, at=at), answers, Rules(**rules))


def keys(question):
    return {part.id: part.key for part in question.parts}


TOPICS = {name: topic.title for name, topic in built_in().topics.items() if topic.unit == built_in().usual_unit}

class Refused(Exception):
    """An action that cannot be done. The message says why, to the person who asked."""


class Stale(Refused):
    """What a form would act on has changed since its page was shown."""


class OverRation(Refused):
    """A visitor has stored all the practice that they may for one day."""

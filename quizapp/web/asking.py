"""What cannot be undone asks first, and says whom it affects."""

from collections.abc import Sequence

from flask import abort, make_response, render_template, request

from quizapp.digests import fingerprint


def ask_first(question: str, consequences: Sequence[str], *, verb: str, back: str | None = None) -> None:
    """Returns only if the sender has agreed to these very consequences, or there are none.

    Otherwise the request ends with a page that lists them, and sends the same form again. Declining leads to
    `back` or, without it, to the form as it was filled in.
    """
    consequences = [each for each in consequences if each]
    agreed, given = fingerprint(question, consequences), request.form.get("confirmed")
    if not consequences or given == agreed:
        return
    carried = [
        each for each in request.form.items(multi=True) if each[0] not in ("csrf_token", "form_key", "confirmed")
    ]
    page = render_template(
        "ask.html",
        question=question,
        consequences=consequences,
        verb=verb,
        back=back,
        carried=[*carried, ("confirmed", agreed)],
        has_changed=given is not None,
    )
    abort(make_response(page))

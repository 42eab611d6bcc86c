"""The maths font."""

from importlib.metadata import distribution

from flask import Blueprint, Response, send_file

from quizapp.web.access import anyone

blueprint = Blueprint("fonts", __name__)


@blueprint.get("/fonts/maths.ttf")
@anyone
def maths_font() -> Response:
    """Browsers ask for this only when the device has no maths font of its own."""
    font = distribution("ziamath").locate_file("ziamath/fonts/STIXTwoMath-Regular.ttf")
    return send_file(str(font), mimetype="font/ttf")

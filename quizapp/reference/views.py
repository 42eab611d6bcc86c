"""Pages to look things up in."""

from flask import Blueprint

blueprint = Blueprint("reference", __name__, template_folder="templates")

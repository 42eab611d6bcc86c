"""A script is sent with the modules that it imports, so a hall that starts opens a third as many connections."""

import re
from pathlib import Path

from flask import Flask, Response

_IMPORT = re.compile(r'^import (?:(?P<names>\{[\w, ]+\}) from )?"\./(?P<file>[\w-]+\.js)";$', re.MULTILINE)
_EXPORT = re.compile(r"^export (?=(?:async function|function|class) (\w+))", re.MULTILINE)


def joined(script: Path) -> str:
    """Each import becomes the module's own text, in a scope of its own. So an imported module may keep no state."""

    def in_place(found: re.Match[str]) -> str:
        module = joined(script.with_name(found["file"]))
        body = f"{_EXPORT.sub('', module)}\nreturn {{ {', '.join(_EXPORT.findall(module))} }};"
        return f"const {found['names'] or '{}'} = (() => {{\n{body}\n}})();"

    return _IMPORT.sub(in_place, script.read_text(encoding="utf-8"))


def script_response(app: Flask, name: str) -> Response | None:
    """None unless this is the name of one of the app's scripts."""
    scripts = {each.name: each for each in Path(app.static_folder or "").glob("*.js")}
    if name not in scripts:
        return None
    response = Response(joined(scripts[name]), mimetype="text/javascript")
    response.cache_control.public, response.cache_control.max_age = True, app.get_send_file_max_age(name)
    return response

"""The folder that holds a site's database and secret key."""

import secrets
from contextlib import suppress
from pathlib import Path

from question_bank import InputError


def prepare(folder: Path) -> str:
    """Creates the folder, private to its owner, and returns the site's secret key."""
    key_file = folder / "secret-key"
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        with suppress(FileExistsError):
            key_file.touch(mode=0o600, exist_ok=False)
        if not key_file.stat().st_size:
            key_file.write_text(secrets.token_hex(32), encoding="ascii")
        key = key_file.read_text(encoding="ascii").strip()
    except (OSError, UnicodeError) as error:
        raise InputError(
            f"The data folder {folder} cannot be used ({error}). Set QUIZAPP_DATA_DIR to another."
        ) from error
    if len(key) < 32:
        raise InputError(f"The secret key in {key_file} is damaged. Restore it, or delete it to sign everybody out.")
    return key

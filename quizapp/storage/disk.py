"""Making a file outlast a power cut."""

import os
import sys
from contextlib import suppress
from pathlib import Path


def sync_new_file(file: Path) -> None:
    """Its content, and its name in its folder. Windows cannot sync a folder, and some shares can sync nothing."""
    for path, access in ((file, os.O_RDWR), (file.parent, os.O_RDONLY)):
        with suppress(OSError):
            descriptor = os.open(path, access)
            try:
                os.fsync(descriptor)
                if sys.platform == "darwin":
                    import fcntl

                    # There, fsync leaves the data in the drive's own cache.
                    fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)
            finally:
                os.close(descriptor)

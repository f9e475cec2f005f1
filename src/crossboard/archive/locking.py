"""Keeping a second process from a file that one is using."""

import errno
import os
import sys

# A lock on Windows keeps readers from its bytes too, so it lies beyond what a file holds.
_LOCKED_BYTE = 2**31 - 2


def lock(descriptor: int) -> bool:
    """False if another has the lock. The system lifts it when the file is closed, or the process
    ends in whatever way."""
    position = os.lseek(descriptor, 0, os.SEEK_CUR)
    try:
        if sys.platform == "win32":
            import msvcrt

            os.lseek(descriptor, _LOCKED_BYTE, os.SEEK_SET)
            msvcrt.locking(descriptor, msvcrt.LK_NBLCK, 1)
        else:
            import fcntl

            fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except (BlockingIOError, PermissionError):
        return False
    except OSError as error:
        # Some network file systems have no locks, and must be usable all the same.
        if error.errno not in (errno.ENOLCK, errno.ENOSYS, errno.EOPNOTSUPP):
            raise
    finally:
        os.lseek(descriptor, position, os.SEEK_SET)
    return True

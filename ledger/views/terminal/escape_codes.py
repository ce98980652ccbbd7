"""Whether a terminal obeys escape codes. Windows' classic console prints them, unless asked not to."""

import sys
from typing import TextIO

# ENABLE_PROCESSED_OUTPUT and ENABLE_VIRTUAL_TERMINAL_PROCESSING.
_OBEYING = 0x1 | 0x4


def switch_on(terminal: TextIO) -> bool:
    """False where that cannot be done."""
    if sys.platform == "win32":
        import ctypes
        import msvcrt
        from ctypes import wintypes

        try:
            handle = wintypes.HANDLE(msvcrt.get_osfhandle(terminal.fileno()))
        except OSError:
            return False
        kernel, mode = ctypes.WinDLL("kernel32"), wintypes.DWORD()
        return bool(
            kernel.GetConsoleMode(handle, ctypes.byref(mode))
            and kernel.SetConsoleMode(handle, mode.value | _OBEYING)
        )
    return True

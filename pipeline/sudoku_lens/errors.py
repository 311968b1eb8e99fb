"""One family of errors. Each carries its JSON code and the command line's exit status."""


class SudokuLensError(Exception):
    """The message names the cause and what to do."""

    code = "crashed"
    exit_status = 3


class UsageError(SudokuLensError, ValueError):
    code = "usage"
    exit_status = 2


class NotFound(SudokuLensError):
    code = "not_found"


class Unsupported(SudokuLensError):
    code = "unsupported"


class Damaged(SudokuLensError):
    code = "damaged"


class Encrypted(SudokuLensError):
    code = "encrypted"


class TooLarge(SudokuLensError):
    code = "too_large"


class BadPuzzle(SudokuLensError, ValueError):
    code = "bad_puzzle"


class OcrUnavailable(SudokuLensError):
    code = "ocr_unavailable"


class WriteFailed(SudokuLensError):
    code = "write_failed"


class Timeout(SudokuLensError):
    code = "timeout"


class Crashed(SudokuLensError):
    code = "crashed"

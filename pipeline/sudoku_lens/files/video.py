"""A video's frames, decoded by the FFmpeg that is inside OpenCV."""

import os
import struct
from collections.abc import Iterator
from contextlib import contextmanager
from typing import BinaryIO

import cv2

from sudoku_lens import deadline
from sudoku_lens.errors import Damaged, TooLarge
from sudoku_lens.files.opening import open_file
from sudoku_lens.vision.geometry import Array
from sudoku_lens.vision.pixels import Pixels

SIDE = 1280  # pixels of its long side, in which a frame is first looked at
MOST_PIXELS = 8192 * 4320
INSTANT = 0.002  # seconds within which two times are those of one frame
RUN_UP = 0.0, 3.0  # seconds before a frame from which to decode, as a seek may overshoot
MISSING = 1.0  # seconds by which its frames may end sooner than a video says
MOST_BAD_FRAMES = 50  # in a row, after which the video has ended
CUT_OFF = "The video is cut off or damaged{}: copy or download it again."

# FFmpeg's complaints would go to standard error. OpenCV reads this when it first opens a video.
os.environ.setdefault("OPENCV_FFMPEG_LOGLEVEL", "-8")


def frames(path: str, a_second: float) -> Iterator[tuple[float, Pixels]]:
    """At most so many a second, each with its time. A cut-off video raises after its last."""
    with _opened(path) as video:
        rate = video.get(cv2.CAP_PROP_FPS)
        stated = video.get(cv2.CAP_PROP_FRAME_COUNT) / rate if rate > 0 else 0
        time, due = None, 0.0
        for time in _times(video):
            if time + INSTANT >= due and (pixels := _retrieved(video)):
                due = max(due + 1 / a_second, time)
                yield time, pixels
    if time is None:
        raise Damaged(CUT_OFF.format(", or in a format that cannot be decoded"))
    with open_file(path) as file:
        is_whole = _is_whole(file)
    # A container's stated length may be that of its sound, so it counts only where sizes cannot.
    if is_whole is False or (is_whole is None and time + MISSING < stated < 1e6):
        raise Damaged(CUT_OFF.format(f" after {time:.1f} s"))


def frame_at(path: str, time: float | None) -> Pixels:
    for start in () if time is None else (*(time - each for each in RUN_UP), 0):
        assert time is not None
        with _opened(path) as video:
            if start > 0:
                video.set(cv2.CAP_PROP_POS_MSEC, 1000 * start)
            reached = next((now for now in _times(video) if now + INSTANT >= time), None)
            if reached is not None and reached - INSTANT <= time and (pixels := _retrieved(video)):
                return pixels
    raise Damaged("The video has no frame at this page's time: read it again.")


def _times(video: cv2.VideoCapture) -> Iterator[float]:
    """Decodes each frame in turn, and passes over those that are corrupt."""
    failures = 0
    while failures < MOST_BAD_FRAMES:
        deadline.check()
        if video.grab():
            failures = 0
            yield round(video.get(cv2.CAP_PROP_POS_MSEC) / 1000, 3)
        else:
            failures += 1


def _retrieved(video: cv2.VideoCapture) -> Pixels | None:
    is_there, bgr = video.retrieve()
    return _reduced(cv2.cvtColor(bgr, cv2.COLOR_BGR2RGB)) if is_there else None


def _reduced(rgb: Array) -> Pixels:
    full = Pixels(rgb, (rgb.shape[1], rgb.shape[0]))
    if (share := SIDE / max(full.size)) >= 1:
        return full
    size = [max(1, round(side * share)) for side in full.size]
    return Pixels(cv2.resize(rgb, size, interpolation=cv2.INTER_AREA), full.size, lambda: full)


@contextmanager
def _opened(path: str) -> Iterator[cv2.VideoCapture]:
    """FFmpeg is given the open file, as it would take some names for addresses."""
    with open_file(path) as file:
        # OpenCV would warn on standard error of a file that it cannot open.
        level = cv2.utils.logging.setLogLevel(cv2.utils.logging.LOG_LEVEL_ERROR)
        video = cv2.VideoCapture(file, cv2.CAP_FFMPEG, [cv2.CAP_PROP_N_THREADS, 1])  # type: ignore[call-overload]
        cv2.utils.logging.setLogLevel(level)
        try:
            size = video.get(cv2.CAP_PROP_FRAME_WIDTH) * video.get(cv2.CAP_PROP_FRAME_HEIGHT)
            if size > MOST_PIXELS:
                raise TooLarge("The video's frames are larger than 8K: save a smaller copy.")
            yield video
        finally:
            video.release()


def _is_whole(file: BinaryIO) -> bool | None:
    """Whether it is as long as its outermost parts say. None if they do not say."""
    length, head = os.fstat(file.fileno()).st_size, file.read(256)
    if head.startswith(b"RIFF"):
        return 8 + int.from_bytes(head[4:8], "little") <= length
    if head.startswith(b"\x1aE\xdf\xa3"):
        return _is_whole_matroska(head, length)
    end = 0
    while end + 16 <= length:  # the boxes of an MP4 or a MOV
        file.seek(end)
        size, name, large = struct.unpack(">I4sQ", file.read(16))
        size = large if size == 1 else size
        if size < 8 or not name.isalnum():  # It runs to the end, or is a camera maker's trailer.
            return None
        end += size
    return end <= length


def _is_whole_matroska(head: bytes, length: int) -> bool | None:
    """A number there starts with as many 0 bits as it has further bytes, and then a 1."""
    start = head.find(b"\x18S\x80g") + 4
    width = 9 - int.from_bytes(head[start : start + 1]).bit_length()
    unknown = (1 << 7 * width) - 1
    size = int.from_bytes(head[start : start + width]) & unknown
    return None if size == unknown else start + width + size <= length

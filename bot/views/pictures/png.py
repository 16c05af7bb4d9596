"""Encodes a picture as PNG.

Pillow tries five filters on each row and has no way to turn that off. Flat colours compress better
with none, in less than half the time.
"""

import struct
import zlib

from PIL import Image

_SIGNATURE = b"\x89PNG\r\n\x1a\n"
_BITS, _RGB = 8, 2
_NO_FILTER = b"\0"


def encode(image: Image.Image) -> bytes:
    """For an image in RGB mode."""
    pixels, stride = memoryview(image.tobytes()), 3 * image.width
    rows = (pixels[start : start + stride] for start in range(0, len(pixels), stride))
    header = struct.pack(">IIBBBBB", *image.size, _BITS, _RGB, 0, 0, 0)
    data = zlib.compress(_NO_FILTER.join([b"", *rows]), level=1)
    return _SIGNATURE + _chunk(b"IHDR", header) + _chunk(b"IDAT", data) + _chunk(b"IEND", b"")


def _chunk(kind: bytes, data: bytes) -> bytes:
    return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))

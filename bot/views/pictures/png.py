"""Encodes a picture as PNG.

Pillow tries five filters on each row and has no way to turn that off. Flat colours compress better
with none, in less than half the time.
"""

import io
import struct
import zlib
from collections.abc import Iterator

from PIL import Image

from bot.views.pictures import theme

_SIGNATURE = b"\x89PNG\r\n\x1a\n"
_BITS, _RGB = 8, 2
_NO_FILTER = b"\0"
_STRIP_HEIGHT = 64


def encode(image: Image.Image) -> bytes:
    """For an image in RGB mode."""
    header = struct.pack(">IIBBBBB", *image.size, _BITS, _RGB, 0, 0, 0)
    packer = zlib.compressobj(level=1)
    data = b"".join([*map(packer.compress, _strips(image)), packer.flush()])
    return _SIGNATURE + _chunk(b"IHDR", header) + _chunk(b"IDAT", data) + _chunk(b"IEND", b"")


def padded(png: bytes, aspect: float) -> bytes:
    """The picture in the middle of a background that is `aspect` times as wide as high."""
    with Image.open(io.BytesIO(png)) as picture:
        width, height = picture.size
        size = max(width, round(height * aspect)), max(height, round(width / aspect))
        whole = Image.new("RGB", size, theme.BACKGROUND)
        whole.paste(picture, ((whole.width - width) // 2, (whole.height - height) // 2))
    return encode(whole)


def _strips(image: Image.Image) -> Iterator[bytes]:
    """A few rows at a time: whole copies would take three times the picture's memory."""
    stride = 3 * image.width
    for top in range(0, image.height, _STRIP_HEIGHT):
        strip = image.crop((0, top, image.width, min(top + _STRIP_HEIGHT, image.height)))
        pixels = memoryview(strip.tobytes())
        rows = (pixels[start : start + stride] for start in range(0, len(pixels), stride))
        yield _NO_FILTER.join([b"", *rows])


def _chunk(kind: bytes, data: bytes) -> bytes:
    return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))

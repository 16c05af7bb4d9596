import io
import random

from PIL import Image

from bot.views.pictures.png import encode


def test_a_picture_is_read_back_pixel_for_pixel():
    image = Image.frombytes("RGB", (7, 150), random.Random(1).randbytes(7 * 150 * 3))
    Image.open(io.BytesIO(encode(image))).verify()
    read = Image.open(io.BytesIO(encode(image)))
    assert (read.mode, read.size, read.tobytes()) == ("RGB", (7, 150), image.tobytes())

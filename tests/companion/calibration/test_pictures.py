"""Photos as phones, scanners and drawing programs save them."""

import io
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from companion.calibration.pictures import read_photo
from companion.games.errors import Malformed

RED, BLUE = (200, 30, 30), (30, 30, 200)


def saved(kind, mode="RGB", size=(320, 160), **options):
    picture, file = Image.new("RGB", size, RED), io.BytesIO()
    picture.paste(BLUE, (size[0] // 2, 0, *size))
    picture.convert(mode).save(file, kind, **options)
    return file.getvalue()


def turned():
    exif = Image.Exif()
    exif[274] = 6
    return exif.tobytes()


def ends(photo):
    return np.array([photo[5, 5], photo[-5, -5]])[:, ::-1]


@pytest.mark.parametrize(
    "data",
    [
        saved("JPEG", exif=turned()),
        saved("JPEG", "CMYK", exif=turned()),
        saved("PNG", "RGBA", exif=turned()),
        saved("WEBP", exif=turned()),
        Path(__file__).with_name("turned.heic").read_bytes(),
    ],
    ids=["jpeg", "cmyk", "png", "webp", "heic"],
)
def test_a_photo_is_read_upright_in_its_colours(data):
    photo, scale = read_photo(data, "That file")
    assert (photo.shape, scale) == ((320, 160, 3), 1)
    np.testing.assert_allclose(ends(photo), [RED, BLUE], atol=12)


def test_a_drawing_on_a_clear_background_is_black_on_white():
    picture, file = Image.new("RGBA", (200, 200)), io.BytesIO()
    picture.paste((0, 0, 0, 255), (100, 100, 200, 200))
    picture.save(file, "PNG")
    assert ends(read_photo(file.getvalue(), "That file")[0]).tolist() == [[255] * 3, [0] * 3]


def test_a_sixteen_bit_scan_keeps_its_greys():
    file = io.BytesIO()
    Image.fromarray(np.full((200, 200), 100 * 256, np.uint16)).save(file, "PNG")
    assert read_photo(file.getvalue(), "That file")[0].mean() == 100


def test_a_jpeg_of_very_many_pixels_is_shrunk():
    photo, scale = read_photo(saved("JPEG", size=(12288, 768)), "That file")
    assert (photo.shape, scale) == ((128, 2048, 3), 1 / 6)


@pytest.mark.parametrize(
    "data", [b"", b"%PDF-1.7", Path(__file__).with_name("turned.heic").read_bytes()[:-60]], ids=len
)
def test_anything_else_is_refused_by_name(data):
    with pytest.raises(Malformed, match=r"That file is (not a JPEG, PNG or HEIC|damaged)"):
        read_photo(data, "That file")

"""Reads a photo that someone brings: from a phone, a scanner or a drawing program."""

import io
import warnings

import cv2
import numpy as np

from companion.games.errors import Malformed
from vision.images import Image

MAX_PHOTO_SIDE = 8192
_KEPT_SIDE = 2048  # a larger photo is shrunk to this
_FORMATS = ("JPEG", "PNG", "HEIF", "WEBP", "AVIF", "TIFF", "BMP", "GIF")


def read_photo(data: bytes, name: str) -> tuple[Image, float]:
    """The photo upright and at a workable size, and how much it was shrunk. What is see-through becomes white."""
    # Imported here, since most starts of the app never read one.
    import pi_heif  # type: ignore[import-untyped]
    from PIL import Image as Pillow
    from PIL import ImageOps, UnidentifiedImageError

    pi_heif.register_heif_opener()
    too_large = Malformed(f"{name} is more than {MAX_PHOTO_SIDE} pixels across. Save it smaller.")
    try:
        with warnings.catch_warnings(action="ignore"), Pillow.open(io.BytesIO(data), formats=_FORMATS) as opened:
            side = max(opened.size)
            scale = min(1.0, _KEPT_SIDE / side)
            if min(opened.size) * scale < 100:
                raise Malformed(f"{name} is too small to draw a map on.")
            # A JPEG can be shrunk as it is decoded, so only other kinds can be too large.
            opened.draft(None, (round(opened.width * scale), round(opened.height * scale)))
            if max(opened.size) > MAX_PHOTO_SIDE:
                raise too_large
            deep = opened.mode.startswith("I")
            picture = Pillow.fromarray((np.asarray(opened) >> 8).astype(np.uint8)) if deep else opened
            if picture.mode not in ("RGB", "L") or picture.has_transparency_data:
                picture = picture.convert("RGBA")
            picture.thumbnail((_KEPT_SIDE, _KEPT_SIDE), Pillow.Resampling.BOX)
            picture = ImageOps.exif_transpose(picture).convert("RGBA")
    except Malformed:
        raise
    except Pillow.DecompressionBombError as error:
        raise too_large from error
    except UnidentifiedImageError as error:
        raise Malformed(f"{name} is not a JPEG, PNG or HEIC picture, or is damaged.") from error
    except (OSError, ValueError, EOFError, SyntaxError, RuntimeError) as error:
        raise Malformed(f"{name} is damaged or cut short. Save the picture again.") from error
    on_white = Pillow.alpha_composite(Pillow.new("RGBA", picture.size, "white"), picture)
    return cv2.cvtColor(np.asarray(on_white), cv2.COLOR_RGBA2BGR), scale

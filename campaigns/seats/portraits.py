"""Portraits. Only pixels survive an upload: the picture is drawn again, small, so no metadata comes with it."""

import hashlib
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from io import BytesIO
from typing import TYPE_CHECKING

from django.utils.translation import gettext as _

from campaigns.models import Portrait
from campaigns.problems import Problem, bad_field
from campaigns.seats import rates
from campaigns.state import snapshots

if TYPE_CHECKING:
    from PIL.Image import Image

SIDE = 384
FORMATS = ("JPEG", "PNG", "WEBP", "GIF")
STORED_BYTES = 256 * 1024
# A JPEG can be decoded at a fraction of its size, and is what cameras make. The others are held whole.
JPEG_MEGAPIXELS = 64
OTHER_MEGAPIXELS = 16
FACE = (0.5, 0.3)  # In a tall picture the face is above the middle.

_one_at_a_time = threading.Lock()


def shrink(upload: bytes) -> bytes:
    """A small, upright, square WebP."""
    from PIL import ImageOps

    with rates.heavy_work(), _one_at_a_time, _opened(upload) as picture:
        limit = JPEG_MEGAPIXELS if picture.format in ("JPEG", "MPO") else OTHER_MEGAPIXELS
        if picture.width * picture.height > limit * 1_000_000:
            raise _too_large(limit)
        picture.draft("RGB", (2 * SIDE, 2 * SIDE))
        ImageOps.exif_transpose(picture, in_place=True)
        square = ImageOps.fit(picture.convert("RGBA"), (SIDE, SIDE), centering=FACE)
    square.info.clear()
    small = BytesIO()
    square.save(small, "WEBP", quality=75)
    return small.getvalue()


def checked(image: bytes) -> str:
    """The digest of a portrait that comes from an export, if it is one that `shrink` could have made."""
    with _opened(image) as picture:
        if picture.format != "WEBP" or max(picture.size) > SIDE or len(image) > STORED_BYTES:
            raise bad_field(_("A portrait in that file was not made by Bloodied."))
    return _digest(image)


def keep(campaign_id: str, character: str, upload: bytes) -> None:
    image = shrink(upload)
    with snapshots.amending(campaign_id):
        Portrait.objects.update_or_create(
            campaign_id=campaign_id, character=character, defaults={"digest": _digest(image), "image": image}
        )


def remove(campaign_id: str, character: str) -> None:
    with snapshots.amending(campaign_id):
        Portrait.objects.filter(campaign_id=campaign_id, character=character).delete()


def image_of(campaign_id: str, character: str, digest: str) -> bytes | None:
    portrait = Portrait.objects.filter(campaign_id=campaign_id, character=character, digest=digest).first()
    return bytes(portrait.image) if portrait else None


@contextmanager
def _opened(data: bytes) -> Iterator["Image"]:
    from PIL import Image

    try:
        with Image.open(BytesIO(data), formats=FORMATS) as picture:
            yield picture
    except (Image.DecompressionBombError, Image.DecompressionBombWarning):
        raise _too_large(OTHER_MEGAPIXELS) from None
    except (OSError, SyntaxError, ValueError):
        message = _("That file is damaged, or is not a picture. Choose a JPEG, PNG, WebP or GIF.")
        raise bad_field(message, "picture") from None


def _too_large(megapixels: int) -> Problem:
    message = _("That picture has more than %(limit)s million pixels. Choose a smaller one.")
    return Problem(413, "too_large", message % {"limit": megapixels}, "picture")


def _digest(image: bytes) -> str:
    return hashlib.sha256(image).hexdigest()[:16]

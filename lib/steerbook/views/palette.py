"""Makes a picture of few colours small enough to keep in a notebook."""

import io
from typing import Any

from PIL import Image


def with_palette(png: bytes) -> bytes:
    """To 16 levels a channel, and the commonest 256 colours. PIL's palettes tint greys and pale shades."""
    smaller, picture = io.BytesIO(), Image.open(io.BytesIO(png)).convert("RGB")
    rounded = picture.point([17 * round(level / 17) for level in range(256)] * 3)
    commonest: list[Any] = sorted(rounded.getcolors(16**3) or [], reverse=True)[:256]
    palette = Image.new("P", (1, 1))
    palette.putpalette([level for _, colour in commonest for level in colour])
    rounded.quantize(palette=palette, dither=Image.Dither.NONE).save(smaller, "PNG", optimize=True)
    return smaller.getvalue()

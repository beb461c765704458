"""How a save names a picture. The picture itself is stored apart, once."""

from typing import Annotated, TypeAlias

from msgspec import Meta

ID_PATTERN = "[0-9a-f]{24}"

# A digest of the picture, or empty for none. Files look for it in fields named `picture`.
PictureId: TypeAlias = Annotated[str, Meta(pattern=rf"^({ID_PATTERN})?\Z")]

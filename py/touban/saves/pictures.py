"""The pictures that saves name. Each is stored once, as a data address, under its digest."""

import re
from binascii import b2a_base64
from collections.abc import Callable, Iterable
from functools import partial

from touban.errors import InputError
from touban.pictures import ID_PATTERN
from touban.saves.limits import MAX_PICTURE_BYTES, check_size
from touban.saves.storage.backend import BULK
from touban.saves.storage.records import PICTURES
from touban.saves.storage.store import Store
from touban.text import msg

_NAMED = rf'"picture":"({ID_PATTERN})"'.encode()
_ADDRESS = r"data:image/jpeg;base64,[A-Za-z0-9+/]+={0,2}"
_UNREAD = msg("A picture could not be read, so it is neither shown nor put in files. Add it again.")


def address_of(jpeg: bytes) -> str:
    """Write a JPEG as a data address."""
    return "data:image/jpeg;base64," + b2a_base64(jpeg, newline=False).decode()


def id_of(address: str) -> str:
    """Give the id of a picture."""
    from hashlib import sha256

    return sha256(address.encode()).hexdigest()[:24]


def named_in(data: bytes) -> list[str]:
    """List the pictures that a value names, from its JSON."""
    return [each.decode() for each in dict.fromkeys(re.findall(_NAMED, data))]


def check_picture(id: str, address: str) -> None:
    """Refuse a picture from a file unless it is whole, and data rather than a link."""
    check_size(len(address), MAX_PICTURE_BYTES)
    if not (re.fullmatch(_ADDRESS, address) and id_of(address) == id):
        raise InputError(msg("A picture in this file is damaged."))


class Pictures:
    """The disk answers later, so a picture is at hand only once it has been added or loaded."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._at_hand: dict[str, str] = {}

    def __contains__(self, id: str) -> bool:
        return self._store.get(PICTURES + id) is not None

    @property
    def ids(self) -> list[str]:
        return [key.removeprefix(PICTURES) for key in self._store.find(PICTURES)]

    def add(self, address: str) -> str:
        """Store a picture and give its id. One that is here may be damaged, or about to go."""
        check_size(len(address), MAX_PICTURE_BYTES)
        id = id_of(address)
        self._at_hand[id] = address
        self._store.write({PICTURES + id: str(len(address)), BULK + PICTURES + id: address})
        return id

    def remove(self, ids: Iterable[str]) -> None:
        self._store.free(area + id for id in ids for area in (PICTURES, BULK + PICTURES))

    def load(self, ids: Iterable[str], then: Callable[[], object] = lambda: None) -> None:
        """Bring to hand those of the pictures that are stored here, then go on."""
        waiting = {id for id in ids if id not in self._at_hand and id in self}

        def arrive(id: str, address: str | None) -> None:
            if address and id_of(address) == id:
                self._at_hand[id] = address
            elif id in self:
                self._store.notice = _UNREAD
            waiting.remove(id)
            if not waiting:
                then()

        if not waiting:
            then()
        for id in tuple(waiting):
            self._store.fetch(BULK + PICTURES + id, partial(arrive, id))

    def at_hand(self, id: str) -> str | None:
        """Give a picture's address, if it has been added or loaded."""
        return self._at_hand.get(id)

    def addresses(self, ids: Iterable[str]) -> dict[str, str]:
        """Give those of the pictures that are at hand, or that the storage gives at once."""
        self.load(ids := list(ids))
        return {id: self._at_hand[id] for id in ids if id in self._at_hand}

"""A fight's pictures: the map under the grid, with a Universal VTT file's walls, and faces."""

import re
from collections.abc import Callable
from fractions import Fraction
from functools import partial
from math import ceil

from msgspec.structs import replace

from touban.d2.fight.commands import Replace, SetBoard
from touban.errors import InputError
from touban.fields import Field
from touban.grid.backdrop import Backdrop
from touban.grid.strokes import TILE
from touban.grid.terrain import BARE, Terrain
from touban.grid.tiles import MAX_BOARD_SIDE
from touban.grid.universal_vtt import EXTENSIONS, UniversalMap
from touban.progress import Progress
from touban.saves.decoding import decode
from touban.saves.limits import MAX_FILE_BYTES, check_size, scan_json
from touban.saves.pictures import address_of
from touban.text import Text, msg
from touban.ui.core.host import Scaled
from touban.ui.d2.table.fight import FightPart, SavedFight
from touban.ui.forms.fields import filled
from touban.ui.forms.form import Form, Upload

MAP_PIXELS = 2400
FACE_PIXELS = 192

_PICTURE_EXTENSIONS = (".png", ".jpg", ".jpeg", ".jfif", ".webp", ".gif", ".avif", ".bmp")
_SIZE_IN_NAME = re.compile(r"(?<!\d)([1-9]\d{0,2}) ?[x×] ?([1-9]\d{0,2})(?!\d)", re.IGNORECASE)
_SHAPE_ERROR = 0.03  # A size in a name is believed if its shape is this close to the picture's.
_WIDEST = TILE * MAX_BOARD_SIDE
_tiles = partial(Field, parts=TILE, high=_WIDEST, rough=True)
_FIT = {
    "across": _tiles("width", msg("Tiles across"), low=TILE),
    "down": _tiles("height", msg("Tiles down"), low=TILE),
    "x": _tiles("x", msg("Shift right"), low=-_WIDEST),
    "y": _tiles("y", msg("Shift down"), low=-_WIDEST),
}


class FightPictures(FightPart):
    """Takes pictures in, and has the page show those that the fight names."""

    accepted = ",".join(("image/*", *EXTENSIONS))
    fit = _FIT

    def __init__(self, fight: SavedFight) -> None:
        super().__init__(fight)
        self._shown: set[str] = set()

    def follow(self) -> None:
        """Hand the page each picture that it has not had yet."""
        encounter, pictures = self.encounter, self.app.library.pictures
        named = {each.character.picture for each in encounter.combatants}
        named.add(encounter.backdrop.picture if encounter.backdrop else "")
        for id in named - self._shown - {""}:
            if id in pictures:
                self._shown.add(id)
                pictures.load([id], partial(self._show, id))

    def _show(self, id: str) -> None:
        if address := self.app.library.pictures.at_hand(id):
            self.app.host.show_picture(id, address)

    def take_files(self, form: Form) -> bool:
        """Take a dropped map, and say whether there was one."""
        kinds = (*EXTENSIONS, *_PICTURE_EXTENSIONS)
        maps = [each for each in form.uploads if each.name.lower().endswith(kinds)]
        if maps:
            self.on_map(Form(uploads=maps))
        return bool(maps)

    def on_map(self, form: Form) -> None:
        """Of several files, take one with walls before a plain picture."""
        walled = [each for each in form.uploads if each.name.lower().endswith(EXTENSIONS)]
        upload = (walled or form.uploads)[0]
        check_size(len(upload.content), MAX_FILE_BYTES)
        if walled:
            self.app.begin(msg("Reading"), self._read_universal(upload))
        else:
            self._scale(upload, partial(self._lay, upload.name))

    def on_fit(self, form: Form) -> None:
        """Stretch and shift the picture until its own grid meets the board's."""
        if backdrop := self.encounter.backdrop:
            fitted = filled(_FIT, backdrop, form)
            if fitted.width != backdrop.width and fitted.height == backdrop.height:
                height = fitted.width * Fraction(backdrop.height, backdrop.width)
                fitted = replace(fitted, height=_kept_in_range(height))
            self._cover(fitted, self.encounter.terrain, msg("Fit the grid"))

    def on_clear(self, form: Form) -> None:
        """Take away the picture and, unless `walls` are to be kept, the terrain."""
        now = self.encounter
        terrain = now.terrain if form.flag("walls") else BARE
        self.fight.do(SetBoard(now.columns, now.rows, terrain), msg("Clear the map"))

    def on_face(self, form: Form) -> None:
        who = self.fight.named(form).id
        if form.uploads:
            check_size(len(form.uploads[0].content), MAX_FILE_BYTES)
            self._scale(form.uploads[0], lambda id, _: self._set_face(who, id), face=True)
        else:
            self._set_face(who, "")

    def _set_face(self, who: int, picture: str) -> None:
        character = self.encounter.get(who).character
        self.fight.do(Replace(who, replace(character, picture=picture)), msg("Picture"))

    def _scale(
        self, upload: Upload, then: Callable[[str, Scaled], object], *, face: bool = False
    ) -> None:
        def store(scaled: Scaled | None) -> None:
            if scaled is None:
                raise InputError(
                    msg("“{name}” holds no picture that this browser can read.", name=upload.name)
                )
            with self.app.library.transaction():
                then(self.app.library.pictures.add(address_of(scaled.jpeg)), scaled)

        self.app.host.scale_picture(
            upload.content, FACE_PIXELS if face else MAP_PIXELS, face, store
        )

    def _lay(self, name: str, picture: str, scaled: Scaled) -> None:
        """Lay a picture as wide as the board is, unless its name gives its size, as "30x20"."""
        now, shape = self.encounter, Fraction(scaled.height, scaled.width)
        stated = ((int(across), int(down)) for across, down in _SIZE_IN_NAME.findall(name))
        believed = (
            (across, down)
            for across, down in stated
            if max(across, down) <= MAX_BOARD_SIDE and abs(across * shape / down - 1) < _SHAPE_ERROR
        )
        across, down = next(believed, (now.columns, now.columns * shape))
        backdrop = Backdrop(picture, TILE * across, _kept_in_range(TILE * down))
        self._cover(backdrop, now.terrain, msg("Map"))
        self.app.tell(
            msg("The picture is under the grid."), msg("Fit the grid"), "painting.brush", "wall"
        )

    def _read_universal(self, upload: Upload) -> Progress[None]:
        content = upload.content.removeprefix(b"\xef\xbb\xbf")
        yield from scan_json(content)
        drawn: UniversalMap = decode(content, UniversalMap)
        yield None
        (columns, rows), size = drawn.size(), drawn.resolution.map_size
        terrain = yield from drawn.terrain()

        def lay(picture: str) -> None:
            width, height = (_kept_in_range(TILE * each) for each in (size.x, size.y))
            backdrop = Backdrop(picture, width, height) if picture else None
            self.fight.do(SetBoard(columns, rows, terrain, backdrop), msg("Map"))
            self.app.tell(
                msg("The map is in: {columns} × {rows} tiles.", columns=columns, rows=rows)
            )

        if drawn.image:
            self._scale(Upload(upload.name, drawn.image), lambda picture, _: lay(picture))
        else:
            lay("")

    def _cover(self, backdrop: Backdrop, terrain: Terrain, label: Text) -> None:
        """Make the board just large enough for a picture."""
        ends = backdrop.x + backdrop.width, backdrop.y + backdrop.height
        columns, rows = (ceil(_kept_in_range(each) / TILE) for each in ends)
        self.fight.do(SetBoard(columns, rows, terrain, backdrop), label)


def _kept_in_range(hundredths: Fraction | float) -> int:
    return max(TILE, min(round(hundredths), _WIDEST))

from random import Random

import pytest

from tests.ui.d2.live.room import GOBLIN, OGRE, Room
from touban.link.live.pictures import SeatPictures
from touban.ui.core.host import Scaled
from touban.ui.forms.form import Upload


@pytest.fixture
def room(open_tab):
    room = Room(open_tab)
    room.gm.host.scale_picture = lambda content, _side, _square, then: then(Scaled(content, 20, 12))
    return room


def give(room, action, size, **values):
    room.gm.act(action, Upload("a.png", Random(size).randbytes(size)), **values)
    room.settle()


def test_the_map_and_the_faces_reach_a_phone_whole_and_again_after_a_reload(room):
    give(room, "pictures.map", 200_000)
    give(room, "pictures.face", 5_000, who=GOBLIN)
    assert len(room.gm.host.pictures) == 2
    assert room.lin.host.pictures == room.gm.host.pictures
    drawn = {each["href"] for each in room.lin.all("#board use[href^='#picture-']")}
    assert drawn == {f"#picture-{id}" for id in room.gm.host.pictures}
    assert max(map(len, room.lin.storage.texts.values())) < 50_000

    room.phones[0] = phone = room.lin.reload()
    room.settle()
    assert phone.host.pictures == room.gm.host.pictures


def test_a_hidden_combatants_face_is_not_sent_even_if_asked_for(room, monkeypatch):
    room.act(room.gm, "board.hide", who=OGRE, value="on")
    give(room, "pictures.face", 5_000, who=OGRE)
    (face,) = room.gm.host.pictures
    monkeypatch.setattr(SeatPictures, "wants", lambda seat, _: {} if seat._done else {face: 0})
    room.act(room.gm, "next")
    assert not room.lin.host.pictures
    room.act(room.gm, "board.hide", who=OGRE, value="")
    assert face in room.lin.host.pictures


def test_a_damaged_picture_is_not_shown_nor_asked_for_without_end(room):
    room.gm.act("pictures.face", Upload("a.png", b"face"), who=GOBLIN)
    (face,) = room.gm.host.pictures
    room.gm.app.library.pictures._at_hand[face] = "https://example.com/face.jpg"
    room.settle()
    assert not room.lin.host.pictures

import pytest

from touban.kq.game.commands import gm, players
from touban.kq.game.knowledge.reports import sheet_for
from touban.kq.sheet import facts
from touban.ui.kq.table.rewording import carry_over


def do(console, *commands):
    console.app.screen.table.do(*commands)
    console.click("#tab-reports")
    return console


def sent_to(console, name):
    console.report(name)
    return console.click("#send-report").host.clipboard


def sheet_of(tab):
    return tab.app.screen.document.value


def test_one_key_copies_each_unsent_report_in_turn(console):
    do(console, gm.Tell("Dawn")).report("Aki")
    for player in console.game.players:
        copied = console.press("c").host.clipboard
        assert copied.startswith(f"[Round 5, for {player.name}]")
        assert ("Dawn" in copied, "Touban" in copied) == (True, True)
        assert player.name in console.text("[data-recipient]")
    assert not console.all("[data-shortcut=c]")
    assert console.click("#send-report").host.clipboard == copied


def test_the_key_finishes_a_long_report_before_it_goes_on(console):
    do(console, gm.Tell("Rain. " * 300), gm.Tell("Hail. " * 300)).press("c")
    messages = console.app.outgoing.messages
    assert [console.press("c").host.clipboard for _ in messages[1:]] == messages[1:]
    assert messages[0].startswith("[Round 5, for Enya]")
    assert console.press("c").host.clipboard.startswith("[Round 5, for Aki]")


def test_an_edit_outlives_a_reload_and_takes_in_what_happens_next(console):
    aki = console.player("Aki").id
    do(console, players.Hide(aki))
    edited = console.report("Aki").replace("You hide.", "You crouch behind the racks.")
    console.click("#edit-report").change("#report-words", edited).reload()
    do(console, gm.Tell("A bell rings.", (aki,)))
    assert "You crouch behind the racks.\nA bell rings.\n" in sent_to(console, "Aki")
    do(console, gm.Tell("Silence.", (aki,)))
    assert "crouch" not in console.report("Aki")


@pytest.mark.parametrize(
    ("written", "edited", "rewritten", "merged"),
    [
        ("A. B.\nHP 9.5.", "A.\nHP 9.5.", "A. B. C.\nHP 8.5.", "A. C.\nHP 8.5."),
        ("甲。乙。\n丙。", "甲！乙。\n丙。", "甲。乙。丁。\n丙。", "甲！乙。丁。\n丙。"),
        ("A.\nB.", "Hello\n\nB.", "A.\nB.", "Hello\n\nB."),
        ("A.", "", "A.\nB.", "B."),
    ],
)
def test_an_edit_is_carried_over_sentence_by_sentence(written, edited, rewritten, merged):
    assert carry_over(written, edited, rewritten) == merged


def test_a_group_gets_what_is_new_to_all_of_them(console):
    chen, aki = console.player("Chen").id, console.player("Aki")
    do(
        console,
        gm.PutInArea(chen, aki.area),
        gm.Reveal(chen, aki.id),
        players.OtherAction(chen, "Sings"),
    )
    console.report("Aki")
    assert "Chen: Sings" in console.click("#unfold-shared").press("g").host.clipboard
    assert "Chen: Sings" in console.press("g").host.clipboard
    do(console, players.OtherAction(aki.id, "Claps"), gm.Tell("Psst", (chen,))).report("Aki")
    assert console.press("g").host.clipboard.splitlines()[1:] == ["Aki: Claps"]
    console.click("#undo")
    do(console, players.OtherAction(aki.id, "Bows"), players.OtherAction(chen, "Nods"))
    do(console, players.OtherAction(chen, "Goes")).report("Aki")
    assert console.press("g").host.clipboard.splitlines()[1:3] == ["Aki: Bows", "Chen: Nods"]
    assert not console.click(f"[data-do='reports.member'][data-who='{chen}']").all("[data-shared]")


def test_a_sheet_follows_its_reports_through_its_own_edits_and_the_gms_undo(console):
    aki = console.player("Aki").id
    messages = [sent_to(console, "Aki"), sent_to(do(console, gm.Overrule(aki, hp=0)), "Aki")]
    console.click("#undo").click("#undo").reload()
    messages.append(sent_to(do(console, gm.Overrule(aki, sp=3)), "Aki"))
    view = sheet_for(console.game, aki)

    tab = console.visit("#/kq").click("[data-do=paste]", code=messages[0])
    tab.click("[data-do='play.end_round']").paste(messages[1])
    assert "Dead" in tab.text("#kq-pinned")
    assert "You are dead." in tab.text("[data-words]")
    tab.click("[data-do=tab][data-value=map]").paste(messages[2])
    assert facts(sheet_of(tab)) == view
    assert "HP 0 → 10 SP 8 → 3" in tab.text("[data-changes]")
    for message in messages:
        assert facts(sheet_of(tab.paste(message))) == view
    assert len(sheet_of(tab.reload()).reports) == 3


def test_the_last_part_of_a_long_report_is_put_away_on_leaving_the_reports(console):
    console.report("Aki")
    console.act("reports.edit", who=console.player("Aki").id, value="Snow.\n" * 400)
    assert console.click("#send-report").click("#tab-play").all("#outgoing")
    console.click("#tab-reports").press("c")
    assert not console.click("#tab-play").all("#outgoing")


def test_the_rest_of_one_report_is_never_copied_under_another_name(console):
    for name in ("Aki", "Bai"):
        console.act("opened.number", who=console.player(name).id, field="hp", value="5")
    console.report("Aki")
    console.act("reports.edit", who=console.player("Aki").id, value="Snow.\n" * 400)
    assert "Snow." in console.press("c").host.clipboard
    console.choose("Bai").press("c")
    assert console.host.clipboard.startswith("[Round 5, for Bai]")

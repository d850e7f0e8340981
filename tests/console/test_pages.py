"""The pages in a real browser, used as people use them."""

import errno

from playwright.sync_api import expect

from bgref.journal.log import Log, explained
from bgref.sheet import commands as cmd
from bgref.sheet.events import Call, CallMade
from bgref.table.commentary import warnings
from bgref.tracker import Live
from bgref.tracker.experience import DICE_READ_BADLY
from engine.actions import Cube
from engine.formats import read_record, write_mat
from engine.ids import parse_id
from engine.notation import parse_hops
from engine.plays import apply_hops
from engine.position import Player, Position, Roll
from tests.sheet.hand import OPENING_TURNS, marks
from tests.table.stage import opening

MARKUP = "<img src=x onerror=alert(1)>"
COUNT_NOTES = """
    window.notes = 0;
    const start = OscillatorNode.prototype.start;
    OscillatorNode.prototype.start = function (...given) { notes++; start.apply(this, given); };
"""


def press(page, *names):
    """Buttons by their name, in the open dialog if there is one."""
    for name in names:
        dialog = page.get_by_role("dialog")
        (dialog if dialog.count() else page).get_by_role("button", name=name).first.click()


def close_dialog(page, name):
    page.get_by_role("dialog").get_by_role("button", name=name).click()
    expect(page.get_by_role("dialog")).to_have_count(0)


def banner(page):
    return page.locator(".banner")


def test_a_call_is_shown_sounded_and_settled(club, page):
    club.start(*OPENING_TURNS)
    page.add_init_script(COUNT_NOTES)
    page.goto(club.address)
    expect(page.get_by_text("pips")).to_have_count(0)
    press(page, "Unmute")

    call = club.call_foul()
    expect(banner(page)).to_contain_text(f"Illegal play: Ann{call.reason}")
    expect(page.locator(".board .mark")).to_have_count(len(call.points))
    expect(page.locator(".digits")).to_contain_text("FOUL")
    assert page.evaluate("notes") > 0
    press(page, "Replay it")
    expect(banner(page)).to_contain_text("Ann to roll")
    assert len(club.plays()) == 4

    club.call_foul()
    expect(banner(page)).to_contain_text("Illegal play")
    page.keyboard.press("s")
    expect(page.locator(".move.illegal")).to_contain_text("64: 13/8 13/7")
    assert [row.outcome for row in club.sheet.calls] == ["corrected", "stood"]


def test_a_play_with_both_colours_on_a_point_stands_as_it_is_put_right(club, page):
    club.start("light 31: 8/5 6/5", "62: 24/18 13/11")
    sheet = club.sheet
    light = apply_hops(sheet.position, Player.LIGHT, parse_hops("13/7 8/7")).light
    seen = Position(light, sheet.position.dark)
    call = Call(sheet.next_id, "illegal-play", Player.LIGHT, "Not lifted.", (7,), Roll(6, 1), seen)
    club.stage.see([CallMade(9, call)])
    page.goto(club.address)
    press(page, "Let it stand")
    page.get_by_role("dialog").get_by_label("Bob").check()
    page.get_by_label("Point 18: 2 light, 1 dark").press("0")
    press(page, "Bar")
    close_dialog(page, "Save")
    assert (club.plays()[-1], club.sheet.open_call) == ("13/7* 8/7", None)


def test_a_question_takes_one_tap_on_a_phone(club, page):
    watch, edit = club.share()
    club.start(*OPENING_TURNS)
    club.show_picture()
    club.doubt_roll()
    page.set_viewport_size({"width": 360, "height": 740})

    page.goto(watch)
    expect(page.get_by_role("button", name="2-2")).to_be_disabled()
    expect(page.get_by_role("button", name="Undo")).to_have_count(0)

    page.goto(edit)
    expect(page.locator(".question-card img")).to_be_visible()
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    press(page, "2-2")
    expect(page.locator(".question-card")).to_have_count(0)
    assert club.plays()[-1] == "13/9(2)"

    club.serve(club.console.access.port, share=True)
    expect(page.locator("#notices")).to_contain_text("Ask at the table for a new one.")


def test_the_answer_that_a_play_was_not_legal_makes_a_call(club, page):
    club.start(*OPENING_TURNS)
    club.show_picture()
    call = club.doubt_play()
    page.goto(club.address)
    expect(page.locator(".question-card")).to_contain_text("play legal?")
    expect(page.locator(".banner.call")).to_have_count(0)
    assert call.points
    expect(page.locator(".diagram .mark.tentative")).to_have_count(len(call.points))
    press(page, "It was not")
    expect(page.locator(".diagram .mark:not(.tentative)")).to_have_count(len(call.points))
    expect(page.locator(".banner.call")).to_contain_text(call.reason)


def test_a_correction_has_later_turns_checked_again_and_can_be_undone(club, page):
    club.start(*OPENING_TURNS)
    page.goto(club.address)
    press(page, "42: 8/4 6/4", "Correct it")
    page.get_by_label("Roll and play").fill("42 24/22 13/10")
    press(page, "Save")
    expect(page.locator("dialog .problem")).to_contain_text("4-2")
    page.get_by_label("Roll and play").fill("42 24/22 13/9")
    close_dialog(page, "Save")
    assert club.plays() == ["8/5 6/5", "24/22 13/9", "24/13", "13/7 8/7"]

    press(page, "65: 24/13", "Delete it")
    expect(page.get_by_title("Marked for review")).to_have_count(1)
    press(page, "61: 13/7 8/7", "Insert a turn before it")
    page.get_by_label("Roll and play").fill("64 24/14")
    close_dialog(page, "Save")
    assert (club.plays()[2], any(marks(club.sheet))) == ("24/14", False)

    press(page, "Undo")
    expect(page.get_by_role("dialog")).to_contain_text("Inserted in game 1: Ann 6-4 24/14.")
    close_dialog(page, "Undo")
    expect(page.get_by_role("button", name="64: 24/14")).to_have_count(0)


def test_a_match_is_entered_by_hand_and_exported(club, page):
    page.goto(club.address)
    page.get_by_label("Light checkers").fill(MARKUP)
    page.get_by_label("Dark checkers").fill("Zoë")
    page.get_by_label("A match").check()
    page.get_by_label("Match length").fill("3")
    page.keyboard.press("Enter")
    expect(page.locator(".scoreboard .name")).to_have_text([MARKUP, "Zoë"])

    page.keyboard.press("e")
    line = page.get_by_label("Roll and play")

    def enter(text=""):
        page.keyboard.type(text)
        page.keyboard.press("Enter")
        expect(line).to_have_value("")

    enter("31 8/5 6/5")
    page.get_by_role("group", name="First die").get_by_label("4").check()
    page.get_by_role("group", name="Second die").get_by_label("2").check()
    expect(page.locator(".suggestions button").first).to_be_visible()
    press(page, "Point 8:", "Point 4:")
    expect(page.locator("dialog").get_by_label("Point 4: 1 dark")).to_be_visible()
    press(page, "Point 6:")  # only one die is left, so one tap is enough
    expect(page.get_by_text("A legal play.")).to_be_visible()
    line.focus()
    enter()
    enter("d")
    enter("drop")
    close_dialog(page, "Done")
    assert club.plays() == ["8/5 6/5", "8/4 6/4", "double", "drop"]

    with page.expect_download() as download:
        press(page, "Download", ".sgf")
    assert download.value.suggested_filename.endswith("Zoë.sgf")
    record = read_record(download.value.path().read_bytes())
    assert (record.light, record.rules.length, record.score) == (MARKUP, 3, (1, 0))


def test_a_club_evening(club, page):
    club.start(*OPENING_TURNS)
    page.goto(club.address)
    press(page, "Pause")
    expect(banner(page)).to_contain_text("Paused")
    press(page, "Resume play", "More…", "Set the position")
    page.get_by_label("Paste an XGID").fill("XGID=-BB------------------bb---:1:1:1:00:0:0:0:5:10")
    page.keyboard.press("Enter")
    page.get_by_label("Point 3: 2 light").press("5")
    close_dialog(page, "Save")
    game = club.sheet.game
    assert (sum(game.position.light), game.cube) == (7, Cube(2, Player.DARK))

    press(page, "More…", "Set the result of game 1")
    page.get_by_role("dialog").get_by_label("Bob").check()
    page.get_by_label("Points").fill("2")
    close_dialog(page, "Save")
    press(page, "More…", "Swap colours")
    expect(page.locator(".side[data-player=light]")).to_have_text("Bob2")

    press(page, "More…", "End the match")
    page.get_by_role("dialog").get_by_label("Ann").check()
    close_dialog(page, "End the match")
    expect(banner(page)).to_contain_text("Ann wins the match by forfeit")
    page.get_by_role("link", name="Next match").click()
    page.get_by_label("Light checkers").fill("Cy")
    press(page, "Start the next match")
    expect(page.locator(".side[data-player=light]")).to_have_text("Cy0")


def test_the_page_reconnects_and_offers_to_resume_after_a_crash(club, page):
    club.start(*OPENING_TURNS)
    page.goto(club.address)
    expect(page.locator(".move")).to_have_count(4)
    port = club.console.access.port

    club.stop_serving()
    expect(page.get_by_text("Not connected")).to_be_visible()
    club.enter("double")
    club.serve(port)
    expect(banner(page)).to_contain_text("Ann doubles to 2")
    expect(page.get_by_text("Not connected")).to_have_count(0)

    club.restart()
    press(page, "Resume the match", "Take")
    expect(page.locator(".move")).to_have_count(6)


def test_disk_trouble_is_said_loudly(club, page, monkeypatch):
    def full(log, *_):
        raise explained(OSError(errno.ENOSPC, "full"), log.path)

    club.start(*OPENING_TURNS)
    page.goto(club.address)
    monkeypatch.setattr(Log, "append", full)
    press(page, "Double")
    expect(page.locator("#notices")).to_contain_text("is full")
    expect(page.locator(".move")).to_have_count(4)


def test_players_are_told_what_keeps_fouls_from_being_called(club, page):
    club.start(*OPENING_TURNS)
    page.goto(club.address)
    expect(page.locator(".advice")).to_be_hidden()
    before = club.table.snapshot()
    club.stage.tracker.live = Live(advice=(DICE_READ_BADLY,))
    club.table.observe(opening(100.0))
    expect(page.locator(".advice")).to_have_text(DICE_READ_BADLY)
    after = club.table.snapshot()
    assert ([*warnings(before, after)], [*warnings(after, after)]) == ([DICE_READ_BADLY], [])


def test_the_overlay_is_transparent_and_has_nothing_to_click(club, page):
    club.start(*OPENING_TURNS, "double", "take")
    page.goto(f"{club.address}overlay")
    expect(page.locator(".name")).to_have_text(["Ann", "Bob"])
    expect(page.locator(".cube")).to_have_text("2")
    expect(page.locator("button, a, input")).to_have_count(0)
    for element in ("html", "body"):
        expect(page.locator(element)).to_have_css("background-color", "rgba(0, 0, 0, 0)")


def test_review_steps_jumps_to_marks_and_copies_a_position(club, page):
    club.start(*OPENING_TURNS)
    club.show_picture()
    club.call_foul()
    club.enter(cmd.LetItStand(), "21: 24/21")
    club.doubt_roll()
    positions = [row.after for row in club.sheet.games[0].rows]
    club.start()

    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    page.goto(f"{club.address}#/matches")
    page.get_by_role("link", name="No. 1").click()
    notes = page.locator(".notes")
    expect(notes).to_contain_text("31: 8/5 6/5")
    page.keyboard.press("ArrowRight")
    for label in ("Copy XGID", "Copy GNU ID"):
        press(page, label)
        expect(page.locator(".toast")).to_contain_text(label[5:])
        copied = page.evaluate("navigator.clipboard.readText()")
        assert parse_id(copied).game.position == positions[1]

    press(page, "Next mark")
    expect(notes).to_contain_text("It stood.")
    expect(page.locator(".pictures img").first).to_be_visible()
    page.keyboard.press("n")
    press(page, "3-1")
    expect(page.get_by_text("Was the roll")).to_have_count(0)
    assert club.table.store.open(1).sheet.review_marks == 0


def test_a_record_is_imported_and_a_bad_one_explained(club, page):
    club.start(*OPENING_TURNS)
    page.goto(f"{club.address}#/matches")
    picker = page.locator("input[type=file]")
    picker.set_input_files({"name": "notes.mat", "mimeType": "text/plain", "buffer": b"Eggs"})
    expect(page.locator(".problem")).to_contain_text("notes.mat: ")
    record = write_mat(club.table.record()).encode()
    picker.set_input_files({"name": "final.mat", "mimeType": "text/plain", "buffer": record})
    expect(page.locator(".review-page .move")).to_have_count(4)

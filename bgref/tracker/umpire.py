"""What the referee does when something happens to the dice or the checkers."""

from dataclasses import replace
from functools import partial
from math import inf

from bgref.sheet import events as ev
from bgref.tracker import drops, games, tuning
from bgref.tracker.board_watch import View
from bgref.tracker.cube import CubeReferee
from bgref.tracker.cube_marks import (
    NOT_DROPPED,
    OPENED_AGAIN,
)
from bgref.tracker.cube_watch import CubeWatch
from bgref.tracker.doubling import Doubling
from bgref.tracker.evidence import UNREAD
from bgref.tracker.game_in_hand import GameInHand
from bgref.tracker.handover import (
    early_roll,
    was_left_behind,
)
from bgref.tracker.history import History
from bgref.tracker.pen import Pen
from bgref.tracker.set_up import is_back_at_the_start, is_reset, nearest_seating
from bgref.tracker.set_up_referee import SetUpReferee
from bgref.tracker.settings import TrackerSettings
from bgref.tracker.spells import Spell, SpellWatch
from bgref.tracker.throws import MOST_MOVES, Throw
from bgref.tracker.turns import Turns
from bgref.tracker.verdict import NOT_THROWN, roll_objection
from engine.actions import CubeWord
from engine.faults import Fault
from vision.observation import Observation

UNFINISHED = "The recording ended before the game did."


class Umpire:
    def __init__(self) -> None:
        self.settings = TrackerSettings()
        self.watch = SpellWatch()
        self._cube_watch = CubeWatch(self.watch.hands, self.watch.dice)
        self.game = GameInHand(self.watch, self._cube_watch)
        self.fault: Fault | None = None  # in the turn so far
        self.urgent = False  # a call may be due at any moment
        self.cube = CubeReferee(self._cube_watch)
        self.doubling = Doubling(self.game, self.watch, self.cube, self.spell_ended)
        self._set_up = SetUpReferee(self.game, self.watch)
        self._unweighed = False  # the board may have changed outside a turn
        self._opened = 0  # the number of the latest game whose first play was entered

    def see(self, observation: Observation, pen: Pen) -> None:
        watch = self.watch
        self._set_up.heed_the_answer(pen)
        observation = watch.hands.without_the_idle(observation)
        watch.dice.unplayed = self._awaits_the_first_move(pen)
        watch.see(observation)
        self._cube_watch.see(observation)
        if self._end_spells(pen) or watch.board_changed:
            self._board_changed(pen)
        if watch.dice_landed:
            self._dice_landed(pen)
        if self._unweighed and watch.board.calm is watch.board.view:
            self._board_at_rest(pen)
        if self.game.turns:
            self.game.turns.call_if_sure_now(watch.board, pen)
        if self.settings.physical_cube:
            self.doubling.look_at_the_cube(pen)
        self.urgent = self._may_be_about_to_call(pen.time)

    def _awaits_the_first_move(self, pen: Pen) -> bool:
        turns = self.game.turns
        if turns is None or self.game.has_begun(pen):
            return False
        return not turns.history.shows_change(Spell(None, self.watch.board.believed))

    def _may_be_about_to_call(self, time: float) -> bool:
        turns, watch = self.game.turns, self.watch
        if turns is None:
            return False
        lying = watch.dice.throws[0] if watch.dice.throws else None
        if lying and (lying.is_going or not (lying.in_sight or watch.hands.now)):
            return not turns.looks_legal(watch.throw, watch.board.believed)
        return not turns.best.is_clean and time - watch.cut_at < tuning.URGENT_FOR

    def finish(self, pen: Pen) -> None:
        if self.game.turns is not None:
            self._wind_up(self.watch.cut_short(), self.game.turns, pen)
            if pen.sheet.game.offer is CubeWord.DOUBLE:
                rest = self._cube_watch.rest
                put_away = rest is not None and rest.place == "centre"
                drops.drop_the_double(pen, "" if put_away else NOT_DROPPED)
            if pen.sheet.last_row is not None:
                number = pen.sheet.game_number
                pen.write(ev.ReviewMarked(pen.time, True, game=number, note=UNFINISHED))
        self.game.forget()

    # The dice

    def spell_ended(self, spell: Spell, pen: Pen) -> None:
        game, turns, throw = self.game, self.game.turns, spell.throw
        self._unweighed, self.fault = True, None
        if turns is None:
            drops.doubt_a_drop(spell, pen)
            if history := game.joining.see(spell):
                game.start(history, pen).conclude(history, pen)
            return
        history = turns.weigh(spell)
        if turns.goes_further(history):
            self._check_roll(spell, turns, pen)
            # One die and a strange position may be no more than the clearing of the board.
            if history.best.is_clean or (throw and throw.roll):
                self.cube.play_goes_on(pen, history.seating)
                self.cube.call_lapses(pen)
        elif not game.has_begun(pen) and throw and throw.split and throw.roll:
            if throw.roll.is_double and not throw.cocked:
                games.opening_tie(pen)
        else:
            pen.close_call("invalid-roll", "corrected")
        first = pen.sheet.last_row is None
        turns.conclude(history, pen)
        if first and pen.sheet.last_row is not None:
            self._note_the_opening(spell, pen)
        game.leave_if_over(pen)

    def _note_the_opening(self, spell: Spell, pen: Pen) -> None:
        """A game that is dropped by word after its first play only seems to start again."""
        thrown_anew = spell.throw is not None and spell.throw.split and spell.throw.tumbled
        if thrown_anew and self._opened == pen.sheet.game_number:
            games.mark_last_turn(OPENED_AGAIN, pen)
        self._opened = pen.sheet.game_number

    def _end_spells(self, pen: Pen) -> bool:
        """Gives whether one was of forgotten dice, so that the board has moved on from it."""
        watch = self.watch
        # Forgotten dice that go at last must not pass for the end of the turn after theirs.
        forgotten = watch.is_cleared_late and self._end_a_forgotten_turn(pen)
        while spell := self._finished(pen.time):
            self.spell_ended(spell, pen)
        return forgotten or (watch.board.is_still and self._end_a_forgotten_turn(pen))

    def _end_a_forgotten_turn(self, pen: Pen) -> bool:
        turns, watch = self.game.turns, self.watch
        if turns is None:
            return False
        if spell := watch.left_behind(partial(was_left_behind, turns.history, watch.throw)):
            self.spell_ended(spell, pen)
        return spell is not None

    def _finished(self, time: float) -> Spell | None:
        watch = self.watch
        spell = watch.finished(time, self.game.onlooker, self._is_a_foul, self.game.waiting)
        return spell or watch.overtaken(partial(early_roll, self.game.turns, watch))

    def _is_a_foul(self, spell: Spell) -> bool:
        return self.game.turns is not None and self.game.turns.is_a_foul(spell)

    def _dice_landed(self, pen: Pen) -> None:
        self.game.dismiss_entered_dice(pen.sheet, by_hand=False)
        throws = self.watch.dice.throws
        if not throws:
            return
        self._set_up.dice_landed(throws[-1].throw, pen)
        turns = self.game.turns
        if turns is None:
            return
        if self.game.has_begun(pen):
            if not throws[-1].throw.put_down:
                self.cube.play_goes_on(pen, turns.history.seating)
            last = self.watch.last_throw
            if len(throws) == 1 and not (last and self.watch.dice.has_a_die_of(last)):
                turns.dice_landed(throws[0].throw, self.watch.board.believed, pen)
        elif self.settings.physical_cube and not throws[-1].throw.put_down:
            self.cube.opening_roll(pen, turns.history.seating)

    def _check_roll(self, spell: Spell, turns: Turns, pen: Pen) -> None:
        mover = self.game.mover
        if not self.settings.strict_rolls or spell.throw is None or mover is None:
            return
        called = any(
            row.call.kind == "invalid-roll" and row.time >= spell.throw.landed
            for row in pen.sheet.calls
        )
        objection = roll_objection(spell.throw, mover, turns.history.seating)
        if objection and not called and not pen.open_call("illegal-play"):
            pen.call("invalid-roll", mover, objection)

    # The checkers

    def _board_changed(self, pen: Pen) -> None:
        view, turns = self.watch.board.view, self.game.turns
        self._unweighed = True
        if turns is None and pen.sheet.last_row is not None:
            state = pen.sheet.game
            distance, seating = nearest_seating(view, state.position)
            if distance <= tuning.GIVEN_MISREADS:
                history = History.starting(seating, state.position, state.on_roll, UNREAD)
                self.game.start(history, pen)
            return
        if turns is not None and self.game.has_begun(pen):
            if not _is_set_up_anew(view, turns, pen):
                self._play_so_far(turns, pen)
                return
            self._game_abandoned(turns, pen)
        if not pen.sheet.over:
            self._set_up.look(pen)

    def _play_so_far(self, turns: Turns, pen: Pen) -> None:
        """The board stands still in the middle of a turn."""
        spell, best = self.watch.so_far(), turns.best
        self.fault = None
        # Slid dice cut a turn in two, and its first part may look like a foul or a win.
        movers = {self.game.mover, best.offender, best.position.winner}
        if best.last and best.last.guess:
            movers.add(best.last.player)  # or fit a die that was not read
        left = [sum(best.position.of(mover)) for mover in movers if mover]
        if spell.throw is None or not left or not turns.history.shows_change(spell):
            return
        if spell.throw.put_down and spell.throw.roll and turns.looks_legal(spell.throw, spell.view):
            self.cube.play_goes_on(pen, turns.history.seating)  # they were a roll after all
        self._check_roll(spell, turns, pen)
        # The winner leaves the dice lying, so the last checker ends the turn.
        if self.settings.beginner or min(left) <= MOST_MOVES:
            history = turns.weigh(spell, bridging=False)
            self.fault = turns.fault_in(history.best)
            last = history.best.last
            if not history.is_won or last is None or last.oddness >= tuning.CALL_ODDNESS:
                return
            if last.roll != spell.throw.roll and spell.throw.is_clear:
                return  # sooner than overrule such dice, suppose that the last checker is held
            unsure = (last.guess or history.win_is_unconfirmed) and not self.watch.board.is_still
            at_work = pen.time - self.watch.hands.last_stir < tuning.LAST_CHECKER_HELD
            if unsure or (at_work and not history.best.is_clean):
                self.watch.board.look_again()  # the last checker may only be in a hand
            else:
                self._end_the_last_turn(spell.throw, pen)

    def _end_the_last_turn(self, throw: Throw, pen: Pen) -> None:
        """Nobody rolls after a win, so dice that were thrown since may be the winner's own."""
        later = (lying.was_thrown for lying in self.watch.dice.throws[1:])
        in_doubt, number = not throw.tumbled and any(later), pen.sheet.game_number
        self.spell_ended(self.watch.cut_short(), pen)
        if in_doubt and pen.sheet.game_number > number:
            games.mark_the_win(NOT_THROWN, pen)

    def _board_at_rest(self, pen: Pen) -> None:
        turns = self.game.turns
        if turns is None or pen.sheet.game.offer is CubeWord.DOUBLE:
            self._unweighed = False
        elif not self.watch.dice.throws or turns.may_be_replayed(pen):
            spell = replace(self.watch.so_far(), still=self.watch.board.is_still)
            self._unweighed = not turns.board_at_rest(spell, pen)
            self.game.leave_if_over(pen)

    def _game_abandoned(self, turns: Turns, pen: Pen) -> None:
        watch, unfinished, last_row = self.watch, self.watch.so_far(), pen.sheet.last_row
        unthrown = unfinished.throw is not None and unfinished.throw.put_down
        laid_aside = unthrown and pen.sheet.game.offer is CubeWord.DOUBLE
        # Dice that lay there before the board was set up belong to the old game.
        if _is_set_up_anew(watch.before_throw, turns, pen):
            unfinished = replace(unfinished, throw=None)
        elif unfinished.throw is not None:
            watch.cut_short()
        self._wind_up(replace(unfinished, throw=None) if laid_aside else unfinished, turns, pen)
        if not drops.was_taken_and_rolled_on(last_row, pen):
            drops.drop_the_double(pen)
        if self.settings.physical_cube:
            last = unfinished.throw or turns.history.throw
            drops.look_for_a_drop(self._cube_watch, pen, last.landed if last else inf)
        if pen.sheet.last_row is not None:
            games.concede(pen)
        self.game.leave(pen)

    @staticmethod
    def _wind_up(unfinished: Spell, turns: Turns, pen: Pen) -> None:
        unplayed = turns.wind_up(unfinished, pen)
        if unplayed and not unfinished.gap and turns.play_out(unplayed, pen):
            return
        if unfinished.gap or turns.lost_track:
            games.mark_last_turn(games.END_UNSEEN, pen)
        elif unplayed or turns.history.may_go_further:
            games.mark_last_turn(games.END_DOUBTFUL, pen)


def _is_set_up_anew(view: View, turns: Turns, pen: Pen) -> bool:
    """The best account may itself rest on a half-cleared board, which the sheet does not have."""
    position, seating, last = pen.sheet.game.position, turns.history.seating, pen.sheet.last_row
    doubled = last is not None and last.turn is not None and last.turn.action != "play"
    if doubled and is_back_at_the_start(view, position, seating):
        return True
    return any(is_reset(view, either, seating) for either in {turns.best.position, position})

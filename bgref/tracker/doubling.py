"""Where the cube meets the checker play: a double ends a turn, or comes at the wrong time."""

from collections.abc import Callable

from bgref.tracker import tuning
from bgref.tracker.bridge import BRIDGED
from bgref.tracker.cube import CubeReferee
from bgref.tracker.cube_marks import (
    AFTER_A_GAP,
    BESIDE_DICE,
    MAYBE_ROLLED,
)
from bgref.tracker.cube_watch import Rest
from bgref.tracker.game_in_hand import GameInHand
from bgref.tracker.handover import (
    answers_the_opening_play,
    is_interrupted,
    is_sure_whose_turn,
    is_the_roll_of,
    was_played_against,
)
from bgref.tracker.pen import Pen
from bgref.tracker.seats import player_at
from bgref.tracker.spells import Spell, SpellWatch
from bgref.tracker.turns import Turns
from bgref.tracker.verdict import DANCED_BY_THE_OTHER
from engine.position import Player


class Doubling:
    def __init__(
        self,
        game: GameInHand,
        watch: SpellWatch,
        cube: CubeReferee,
        spell_ended: Callable[[Spell, Pen], None],
    ) -> None:
        self._game, self._watch, self._cube, self._spell_ended = game, watch, cube, spell_ended
        self._early_offer: Rest | None = None  # it waits for the opponent's play to be finished

    def end_turn_for_a_double(
        self, doubler: Player | None, turns: Turns, pen: Pen
    ) -> Player | None:
        """Gives the player whose roll lies on the board, if their turn is not over."""
        spell, mover = self._watch.so_far(), self._game.mover
        if spell.throw is not None:
            if was_played_against(doubler, spell, turns):
                self._spell_ended(self._watch.cut_short(), pen)
            elif is_the_roll_of(mover, spell.throw, turns):
                return mover
        call = pen.open_call("illegal-play")
        if call and call.player is doubler and not turns.best.position.closed_out(doubler.opponent):
            return doubler  # the play is to be made again, with the same roll
        turns.doubles(doubler, pen)
        if doubler in (None, turns.best.on_roll) or turns.best.is_clean:
            turns.settle(pen)
        return None

    def look_at_the_cube(self, pen: Pen) -> None:
        turns, rest = self._game.turns, self._cube.news()
        early = rest is not None and not self._game.has_begun(pen)
        if early and turns and rest and answers_the_opening_play(rest, self._watch.so_far(), turns):
            self._spell_ended(self._watch.cut_short(), pen)
        if turns is None or not self._game.has_begun(pen):
            self._cube.between_games(pen)
            return
        seating = turns.history.seating
        self._cube.mark_what_is_due(pen)
        if rest is None:
            self._cube.tick(pen, self._watch.is_rolled)
        elif self._cube.is_offer(rest, pen):
            self._offer(rest, turns, pen)
        elif holder := self._cube.changed_sides(rest, pen, seating):
            if rest.sightings >= tuning.CUBE_SURE_SIGHTINGS:
                throw = self._watch.throw
                if throw is not None and self._cube.moved_after(throw.landed, rest):
                    self.end_turn_for_a_double(holder.opponent, turns, pen)
                turns.doubles(holder.opponent, pen)
                turns.settle(pen)
                self._cube.doubled_unseen(holder, rest, pen)
                self._game.follow_the_turn(pen.sheet)
        else:
            self._cube.moved(rest, pen, seating, self._watch.is_rolled)
        self._game.leave_if_over(pen)

    def _offer(self, rest: Rest, turns: Turns, pen: Pen) -> None:
        seating = turns.history.seating
        if self._game.experience.hands_mislead:
            rest.carrier = None
        gap = self._watch.gap or turns.gap
        sure = is_sure_whose_turn(turns, self._watch)
        doubler, rolled = player_at(rest.carrier, seating), None
        waits = rest is self._early_offer and self._watch.throw and not self._watch.board.is_still
        if waits or is_interrupted(doubler, self._watch.so_far(), turns):
            if self._game.experience.shared_dice is not False:
                self._early_offer = rest  # it will count, since no roll has to be picked up first
                return
            sure = False
        else:
            rolled = self.end_turn_for_a_double(doubler, turns, pen)
        if self._watch.throw is not None and rest.since < self._watch.throw.landed:
            rolled = None  # the cube came first, and was only slow to be believed
        if not pen.sheet.playing:
            return
        last = pen.sheet.last_row
        note = last and last.turn and last.turn.note
        sure = sure and pen.time - rest.last_seen < tuning.CUBE_MEMORY  # or it has been put back
        sure = sure and note != BRIDGED
        doubt = AFTER_A_GAP if gap else BESIDE_DICE if self._watch.is_rolled else ""
        doubt = doubt or MAYBE_ROLLED * (note == DANCED_BY_THE_OTHER)
        self._cube.offered(rest, pen, seating, rolled, sure, doubt)
        self._game.follow_the_turn(pen.sheet)

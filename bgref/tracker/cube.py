"""Referees the physical cube. Its place is trusted, unless its face plainly belies it."""

from bgref.sheet import events as ev
from bgref.sheet.doubles import ALLOWED, has_just_doubled, was_wrongly_called
from bgref.tracker import cube_marks as marks
from bgref.tracker import tuning
from bgref.tracker.asking import ask_if_allowed
from bgref.tracker.beaver import BY_ITS_FACE, enter_another_turning, enter_take, who_may_turn_again
from bgref.tracker.cube_watch import CubeWatch, Rest
from bgref.tracker.drops import drop_the_double
from bgref.tracker.games import mark_last_turn, pass_closed_out
from bgref.tracker.missed_doubles import MissedDoubles, enter_unseen_double
from bgref.tracker.pen import Pen
from bgref.tracker.seats import player_at
from engine.actions import CubeWord
from engine.position import Player
from vision.observation import CubePlace

AFTER_THE_ROLL = "A player may not double after rolling."
LEFT_IN_PLACE = "The cube is still where the last game left it; it belongs in the middle."


def owner_at(place: CubePlace, seating: ev.Seating) -> Player | None:
    return player_at(place, seating) if place in ("top", "bottom") else None


class CubeReferee:
    def __init__(self, watch: CubeWatch) -> None:
        self._watch = watch
        self._noted: Rest | None = None  # the latest rest that has been acted on
        self._missed = MissedDoubles(watch)

    def news(self) -> Rest | None:
        """A rest that has not been acted on."""
        return self._watch.rest if self._watch.rest is not self._noted else None

    def disregard(self) -> None:
        self._noted = self._watch.rest

    def moved_after(self, time: float, news: Rest) -> bool:
        """It was seen in its old place since then, or came to its new one a good while later."""
        stayed = self._noted is not None and self._noted.last_seen > time
        return stayed or news.since - time > tuning.CUBE_MEMORY

    def _last_place(self, pen: Pen) -> Rest | None:
        """From where the game before left it, it may have been put in the middle unseen."""
        rows = pen.sheet.games[-1].rows if pen.sheet.playing else ()  # a first foul is withheld
        was, began = self._noted, rows[0].time if rows else pen.time
        return was if was and (was.place == "centre" or was.last_seen >= began) else None

    def is_offer(self, rest: Rest, pen: Pen) -> bool:
        game, was = pen.sheet.game, self._last_place(pen)
        nudged = (
            was is not None and was.place == "surface" and was is not self._missed.vanished_from
        )
        if rest.place != "surface" or game.offer is CubeWord.DOUBLE:
            return False
        return not pen.open_call("illegal-cube") and (not nudged or rest.shows(2 * game.cube.value))

    def offered(
        self,
        rest: Rest,
        pen: Pen,
        seating: ev.Seating,
        rolled: Player | None,
        turn_is_sure: bool,
        doubt: str,
    ) -> None:
        """`rolled` is a player whose dice lie on the board, unplayed. A `doubt` marks a double."""
        # From one spot on the board to another, it may be a logo that shows whenever it does not.
        shifted = self._noted is not None and self._noted.place == "surface"
        was = self._last_place(pen)
        held_by = was and owner_at(was.place, seating)
        self._noted = rest
        game, carrier = pen.sheet.game, player_at(rest.carrier, seating)
        if game.on_roll is None:
            return
        player = carrier or game.cube.owner or game.on_roll
        if game.position.closed_out(game.on_roll) and carrier is not game.on_roll:
            player = game.on_roll.opponent
            pass_closed_out(pen)
        if rolled is None and player is who_may_turn_again(pen.sheet):
            return  # its face will tell
        repeated = has_just_doubled(carrier or game.on_roll, pen.sheet)
        if repeated and not rest.shows(2 * game.cube.value):
            return
        objection = pen.sheet.game.cube_objection(player, CubeWord.DOUBLE)
        if objection is None and rolled is player:
            objection = AFTER_THE_ROLL
        value = game.cube.value
        unturned = rest.surely_lacks(2 * value)
        # The sheet may have missed the double that brought it to this player.
        brought = held_by is player and game.cube.owner is player.opponent
        excused = unturned or rest.seems_to_show(value) or shifted or brought
        if objection is None:
            doubt = doubt or marks.NOT_TURNED * unturned
            doubt = doubt or marks.FROM_ACROSS * (held_by is player.opponent)
            confirmed = carrier is not None or rest.shows(2 * value)
            pen.enter(player, "double", doubt or ("" if confirmed else marks.NOT_CARRIED))
        elif not excused and self._may_call(pen, rest, player, carrier, turn_is_sure):
            pen.call("illegal-cube", player, objection)
        else:
            mark_last_turn(marks.UNCALLED, pen)
            if not rest.surely_shows(value):
                ask_if_allowed(player, objection, pen)

    def moved(self, rest: Rest, pen: Pen, seating: ev.Seating, in_a_turn: bool) -> None:
        """It has come to rest in the middle or beside a player."""
        game, holder = pen.sheet.game, owner_at(rest.place, seating)
        call = pen.open_call("illegal-cube")
        turned = holder is not None and holder is not game.cube.owner
        if call is not None and rest.place != "surface":
            stood = holder is call.player.opponent and (turned or rest.shows(2 * game.cube.value))
            if turned and holder is call.player and _was_fetched_for(holder.opponent, rest, pen):
                pen.close_call("illegal-cube", "withdrawn")
                return  # the rest is still news: the cube has changed sides
            pen.close_call("illegal-cube", "stood" if stood else "corrected")
            if stood:
                pen.enter(call.player, "double", "" if turned else BY_ITS_FACE)
                enter_take(rest, pen)
                if not turned:
                    mark_last_turn(BY_ITS_FACE, pen)
        elif game.offer is CubeWord.DOUBLE and holder is game.to_act:
            enter_take(rest, pen)
        elif holder is not None and turned and _was_allowed(holder.opponent, rest, pen):
            pen.enter(holder.opponent, "double", ALLOWED)
            enter_take(rest, pen)
        elif holder is not None and turned:
            self._found_beside(holder, rest, pen, in_a_turn)
        self._noted = rest

    def _found_beside(self, holder: Player, rest: Rest, pen: Pen, in_a_turn: bool) -> None:
        """A player who does not own it, with no double on the sheet."""
        game, was = pen.sheet.game, self._last_place(pen)
        # For the Crawford game players put it out of the way, but have no reason to turn it.
        aside = game.crawford and not rest.shows(2 * game.cube.value)
        if aside or (was is not None and was.place == rest.place):
            return
        if was is None:
            if not rest.shows(1):
                self._missed.mark_about_here(marks.FOUND_ASIDE, pen, in_a_turn)
        elif game.crawford:
            self._missed.mark_about_here(marks.UNCALLED, pen, in_a_turn)
            if objection := game.cube_objection(holder.opponent, CubeWord.DOUBLE):
                ask_if_allowed(holder.opponent, objection, pen)
        elif rest.shows(game.cube.value):
            self._missed.mark_about_here(marks.MOVED_UNTURNED, pen, in_a_turn)

    def changed_sides(self, rest: Rest, pen: Pen, seating: ev.Seating) -> Player | None:
        """Who holds the cube now, if it has reached them with no offer seen."""
        game, holder, was = pen.sheet.game, owner_at(rest.place, seating), self._last_place(pen)
        if holder in (None, game.cube.owner) or game.offer is CubeWord.DOUBLE or game.crawford:
            return None
        if pen.open_call("illegal-cube") or (was is not None and was.place == rest.place):
            return None
        if rest.shows(game.cube.value):
            return None
        return holder if was is not None or rest.shows(2 * game.cube.value) else None

    def doubled_unseen(self, holder: Player, rest: Rest, pen: Pen) -> None:
        self.disregard()
        game, last = pen.sheet.game, pen.sheet.last_row
        shut_out = game.on_roll is holder and game.position.closed_out(holder)
        if shut_out and last is not None and last.time < rest.since:
            pass_closed_out(pen)
        enter_unseen_double(holder, rest, pen)

    def play_goes_on(self, pen: Pen, seating: ev.Seating) -> None:
        """The dice are thrown or a checker is moved, which answers any double."""
        game, rest, row = pen.sheet.game, self._watch.rest, pen.sheet.last_row
        if game.offer is not CubeWord.DOUBLE or game.to_act is None or row is None:
            return
        glimpsed = self._watch.glimpsed
        if glimpsed is not None and owner_at(glimpsed.place, seating) is game.to_act:
            enter_take(glimpsed, pen)
        elif rest is not None and rest.since > row.time and rest.place != "surface":
            is_back = owner_at(rest.place, seating) is game.cube.owner
            if is_back and not rest.shows(2 * game.cube.value):
                pen.write(ev.TurnDeleted(pen.time, row.id))
                if row.note == marks.MAYBE_ROLLED or not rest.surely_shows(game.cube.value):
                    mark_last_turn(marks.PUT_BACK, pen)
            else:
                pen.enter(game.to_act, "take", marks.NOT_TAKEN)
        else:
            # It may only have been put out of the way.
            aside = rest and rest.place == "surface" and not rest.shows(2 * game.cube.value)
            pen.enter(game.to_act, "take", marks.NOT_TAKEN if row.review or aside else "")

    def call_lapses(self, pen: Pen) -> None:
        """A turn has been played, and a double that was called has not been seen to be taken."""
        rest = self._watch.rest
        if pen.open_call("illegal-cube") and rest is not None and rest.place == "surface":
            mark_last_turn(marks.LEFT_LYING, pen)
        pen.close_call("illegal-cube", "corrected")

    def call_dismissed(self, doubler: Player, pen: Pen) -> None:
        """The double was allowed, or was the other player's, or there was none."""
        pen.close_call("illegal-cube", "withdrawn")
        game, rest = pen.sheet.game, self._watch.rest
        if rest is None or rest.place != "surface" or game.offer is CubeWord.DOUBLE:
            return
        may_be_the_others = game.cube_objection(doubler.opponent, CubeWord.DOUBLE) is None
        if rest.shows(2 * game.cube.value) and not may_be_the_others:
            pen.enter(doubler, "double", ALLOWED)
        else:
            mark_last_turn(marks.LEFT_LYING, pen)

    def mark_what_is_due(self, pen: Pen) -> None:
        """Unlike `tick`, also while a new rest is yet to be believed."""
        self._missed.mark_what_is_due(pen)

    def tick(self, pen: Pen, in_a_turn: bool) -> None:
        """For what takes time to show: a cube turned where it lies, or put away after a drop.

        `in_a_turn` says that thrown dice lie on the board, so the double may have been taken back.
        """
        game, rest, row = pen.sheet.game, self._watch.rest, pen.sheet.last_row
        if rest is None or row is None or row.turn is None:
            return
        if game.offer is CubeWord.DOUBLE:
            put_away = rest.place == "centre" and rest.since > row.time and not in_a_turn
            # Some takers leave it near the middle, and a doubtful double may only be taken back.
            doubtful = row.turn.note in (marks.NOT_TURNED, marks.MAYBE_ROLLED)
            unsure = doubtful or rest.surely_shows(2 * game.cube.value)
            if put_away and not unsure and pen.time - rest.since > tuning.DROP_SILENCE:
                drop_the_double(pen)
        elif rest.shows(2 * game.cube.value) and rest.last_seen > row.time:
            enter_another_turning(rest, pen)
        self._missed.look_at_the_face(rest, pen, in_a_turn)

    def opening_roll(self, pen: Pen, seating: ev.Seating) -> None:
        """Calls a cube that has stayed with its owner from the game before."""
        games, rest = [game for game in pen.sheet.games if game.rows], self._watch.rest
        if not games or rest is None or pen.open_call("wrong-setup"):
            return
        owner, ended = games[-1].state.cube.owner, games[-1].rows[-1].time
        in_sight = pen.time - rest.last_seen < tuning.CUBE_MEMORY and not self._watch.glimpsed
        stayed = in_sight and rest.since < ended and owner is owner_at(rest.place, seating)
        called = any(r.call.reason == LEFT_IN_PLACE and r.time > ended for r in pen.sheet.calls)
        if owner and stayed and not called:
            pen.call("wrong-setup", owner, LEFT_IN_PLACE)

    def between_games(self, pen: Pen) -> None:
        call, rest = pen.open_call("wrong-setup"), self.news()
        if call and call.reason == LEFT_IN_PLACE and rest and rest.place == "centre":
            pen.close_call("wrong-setup", "corrected")
        self._missed.between_games()
        self.disregard()

    @staticmethod
    def _may_call(
        pen: Pen, rest: Rest, player: Player, carrier: Player | None, turn_is_sure: bool
    ) -> bool:
        game = pen.sheet.game
        # Any double is a foul in the Crawford game, but a closed board hides whose turn it is.
        if carrier is None and (not game.crawford or any(map(game.position.closed_out, Player))):
            return False
        if game.cube.owner is player.opponent and rest.shows(2 * game.cube.value):
            return True
        return marks.is_surely_forbidden(player, pen.sheet, turn_is_sure)


def _was_fetched_for(doubler: Player, rest: Rest, pen: Pen) -> bool:
    """The player who is doubled may be the one to reach for the cube, and then take it."""
    game = pen.sheet.game
    allowed = game.cube_objection(doubler, CubeWord.DOUBLE) is None
    return allowed and not rest.surely_shows(game.cube.value)


def _was_allowed(doubler: Player, rest: Rest, pen: Pen) -> bool:
    unturned = rest.seems_to_show(pen.sheet.game.cube.value)
    return was_wrongly_called(doubler, pen.sheet) and not unturned

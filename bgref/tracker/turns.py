"""Referees the checker play of one game: what is entered, what is called, and when a call ends."""

from dataclasses import replace

from bgref.sheet.events import Call
from bgref.tracker import tuning
from bgref.tracker.accounts import Account, Kind, Step
from bgref.tracker.accusing import is_beyond_doubt
from bgref.tracker.acquittal import legal_reading
from bgref.tracker.asking import LEGAL, asked_about
from bgref.tracker.board_watch import BoardWatch, Stillness, View, agrees, is_whole
from bgref.tracker.bridge import BRIDGED
from bgref.tracker.evidence import Change, read
from bgref.tracker.experience import Experience
from bgref.tracker.history import History
from bgref.tracker.learning import learn
from bgref.tracker.pen import Pen
from bgref.tracker.scribe import Scribe
from bgref.tracker.spells import Spell
from bgref.tracker.throws import Throw
from bgref.tracker.unfinished import may_be_unfinished
from bgref.tracker.verdict import DICE_INFERRED, DIE_INFERRED, next_mover
from bgref.tracker.whistle import Whistle
from engine.faults import Fault, explain
from engine.plays import legal_plays
from engine.position import BAR, OPENING, Player, Position, Roll

ACQUITTED = "The play was said to be legal; this is its likeliest legal reading."
END_INFERRED = "The board was not seen after this turn; the play is inferred from the roll."


class Turns:
    """A foul, a jump or a doubtful win reaches the sheet only when play has gone on from it."""

    def __init__(self, history: History, experience: Experience) -> None:
        self._experience = experience
        self._restart(history)

    def _restart(self, history: History) -> None:
        self.history = replace(history, experience=self._experience)
        self._start = history.best.position
        self._scribe = Scribe()
        self._whistle = Whistle()
        self._unexplained: Spell | None = None
        self._taken_back: Throw | None = None  # to make way for a replay, or so it seemed
        # The latest throw or first view that no legal play explains, and how things stood before.
        self._retrial: tuple[History, Spell] | None = None
        self._end_is_sure = False
        self._rolled_on = False  # the next roll has come, so the game did not end with this turn
        self.gap = False  # frames were lost in the latest turn, or since
        self.lost_track = False  # frames were lost, and no legal play has been seen since
        self.struck_out = False  # a person has taken a play off the sheet, and may yet enter it

    @property
    def best(self) -> Account:
        return self.history.best

    @property
    def open_foul(self) -> Step | None:
        return self._whistle.open_foul(self.best)

    @property
    def _is_uncalled(self) -> bool:
        """Whether the last step is no legal play, and nobody has been told so."""
        return not self.best.is_clean and self.best.last not in self._whistle.called

    def may_be_replayed(self, pen: Pen) -> bool:
        """Whether the last play is called or asked about. The next roll may lie while it is.

        The first legal play that shows after a call may only be a trial.
        """
        put_right = self.best.is_clean and len(self.best.steps) - 1 in self._whistle.called.values()
        return bool(put_right or pen.open_call("illegal-play") or self._roll_to_replay(pen))

    def _roll_to_replay(self, pen: Pen) -> Roll | None:
        """A button may have closed the call before the play is made again."""
        called = (
            foul for foul, index in self._whistle.called.items() if index >= len(self._scribe)
        )
        foul = self.open_foul if asked_about(self.open_foul, pen.sheet) else next(called, None)
        return foul.roll if foul else None

    def weigh(self, spell: Spell, bridging: bool = True) -> History:
        """How things would stand after this spell. Nothing is changed."""
        history, best = self.history, self.best
        if spell.throw is not None:
            spell = replace(spell, throw=self._experience.dice.weighed(spell.throw))
        if _is_set_up_wrongly(best) and len(best.steps) == 1:
            put_right = Account(best.cost + tuning.SET_UP_PUT_RIGHT, OPENING, None, best.basis)
            history = history.with_rival(put_right)
        if self._unexplained is not None and spell.throw is not None:
            history = self._played_anyway(self._unexplained) or history.after(
                self._unexplained, bridging
            )
        return history.after(spell, bridging)

    def _played_anyway(self, diceless: Spell) -> History | None:
        """If the board shows a play of the roll that was picked up during a call."""
        if (throw := self._taken_back) is None:
            return None
        history = self.history.after(replace(diceless, throw=throw), bridging=False)
        best = history.best
        if best.last is None or best.last.roll != throw.roll or not self.goes_further(history):
            return None
        return history if best.is_clean and best.position != self.before_last_step(best) else None

    def at_a_glance(self, view: View) -> Position:
        history = self.history
        return Change(history.known, read(view, history.seating)).as_changed(self.best.basis)

    def looks_legal(self, throw: Throw | None, view: View) -> bool:
        """At a glance. With no roll, there is nothing that could be called."""
        mover, roll = next_mover(self.best), throw and throw.roll
        if roll is None:
            return True
        seen = self.at_a_glance(view)
        movers = Player if mover is None else (mover,)
        return any(seen in legal_plays(self.best.position, player, roll) for player in movers)

    def is_a_foul(self, spell: Spell) -> bool:
        """Beyond doubt, though an arm is still over the board."""
        # Weighing is slow, and nearly always a glance shows a legal play.
        if self.looks_legal(spell.throw, spell.view):
            return False
        history = self.weigh(spell, bridging=False)
        before, foul = self.before_last_step(history.best), history.best.last
        if foul is None or not is_beyond_doubt(history, before, Stillness.NONE):
            return False
        # A hand that has gone from the checkers to the dice with no pause may yet go back.
        paused = bool(spell.calm_views) and agrees(spell.view, spell.calm_views[-1])
        return paused or not may_be_unfinished(before, foul)

    def is_sure_whose_turn(self, missed_a_throw: bool) -> bool:
        """A dance leaves no trace on the board, so with its dice it may have gone unseen."""
        best, mover, throw = self.best, next_mover(self.best), self.history.throw
        missed_a_throw |= bool(throw and throw.other_faces)  # two throws may have passed for one
        if mover is None or (missed_a_throw and best.position.count(mover, BAR)):
            return False
        if throw and throw.snatched_back:
            return False  # the players may not have counted it
        close = (a for a in self.history.rivals if a.cost - best.cost < tuning.CALL_LEAD_ON_SHAKY)
        inferred = best.last is not None and best.last.guess in (DICE_INFERRED, BRIDGED)
        settled = best.is_clean and not (inferred or self.gap) and self._unexplained is None
        return settled and all(next_mover(rival) is mover for rival in close)

    def goes_further(self, history: History) -> bool:
        put_right = _is_set_up_wrongly(self.best) and not _is_set_up_wrongly(history.best)
        return len(history.best.steps) > len(self.best.steps) - put_right

    def fault_in(self, account: Account) -> Fault | None:
        step = account.last
        if step is None or step.kind is not Kind.FOUL or step.player is None or step.roll is None:
            return None
        return explain(self.before_last_step(account), step.after, step.player, step.roll)

    def conclude(self, history: History, pen: Pen) -> None:
        """A spell with dice has ended, and `history` is what `weigh` made of it."""
        spell = history.spell
        assert spell is not None
        if spell.throw and spell.throw.faint and history.best.steps == self.best.steps:
            return  # a stray die
        last, roll = history.best.last, spell.throw and spell.throw.roll
        if roll and (due := self._roll_to_replay(pen)):
            if roll != due and not (history.has_moved or self.history.shows_change(spell)):
                self._taken_back = spell.throw
                return
            if last and roll == due and not pen.open_call("illegal-play"):
                self._whistle.called.pop(last, None)  # the same foul again is a new one
        # Other dice that come and go with no play may be an early roll, and end nobody's turn.
        if history.has_moved or not (last and roll and roll != last.roll):
            self._end_is_sure, self._rolled_on = spell.ended, False
        self.gap = spell.gap or (self.gap and not self.goes_further(history))
        self.lost_track |= spell.gap
        self.struck_out &= not history.has_moved
        if spell.throw and (spell.throw.roll or self._retrial is None):
            self._retrial = self.history, spell
        if self.goes_further(history):
            learn(history)
            self.lost_track = self.lost_track and not history.best.is_clean
        self._adopt(history, pen)

    def board_at_rest(self, spell: Spell, pen: Pen) -> bool:
        """The board is in view outside any turn: a late move, a replay, or dice unseen.

        Gives False if it takes a still picture to tell which.
        """
        last = self.history.spell
        if last is None and spell.throw is None and spell.still:
            self.history = self.history.first_seen_in(spell.view)
        # A foul that was not sure enough to call may have been seen under an unnoticed arm.
        doubted = last is not None and spell.still and self._is_uncalled and not last.still
        glimpsed = last is not None and (last.glimpsed or doubted) and spell.throw is None
        unseen = last is not None and not is_whole(last.view)
        if (unconfirmed := self.history.win_is_unconfirmed) and not spell.still:
            return False
        if not ((glimpsed and unseen) or unconfirmed or self.history.shows_change(spell)):
            self._unexplained = None
            return True
        diceless = replace(spell, throw=None)
        history = self._played_anyway(diceless) or self.history.after(diceless, bridging=False)
        played = history.best.is_clean and history.best.steps != self.best.steps
        # Until some die has been thrown, the board is still being set up.
        played = played and not (self.struck_out or (last is None and self.best.on_roll is None))
        if spell.throw is not None and self.goes_further(history):
            if played:
                self._whistle.stands = self.best.last  # the opponent has begun to move
                self._write(len(self.best.steps), pen)
        elif self.goes_further(history) and not spell.still:
            self._unexplained = diceless  # an arm that is not noticed looks like a bear-off
            return False
        elif played or ((glimpsed or history.is_won) and not self.goes_further(history)):
            self._adopt(history, pen)
        elif spell.throw is None:
            self._unexplained = diceless
        return True

    def call_if_sure_now(self, board: BoardWatch, pen: Pen) -> None:
        """A call may be waiting only for nothing to move over the stacks."""
        spell = self.history.spell
        if (
            self.best.is_clean
            or spell is None
            or self.history.shows_change(Spell(None, board.view))
        ):
            return
        if board.is_steady:
            self._call(Stillness.WHOLE, pen)
        elif not spell.still and board.has_held(spell.view):
            self._call(Stillness.OF_STACKS, pen)

    def dice_landed(self, throw: Throw, view: View, pen: Pen) -> None:
        """A new roll shows that the turn before it had ended."""
        last = self.history.spell
        if last is None or last.throw is None or self._unexplained is not None:
            return
        if throw.roll == last.throw.roll or (not throw.tumbled and not last.ended):
            return
        if not last.ended and self.history.shows_change(Spell(None, view)):
            return  # it went on after the dice were lost from sight
        self._end_is_sure, self._rolled_on, history = True, throw.tumbled, self.history
        sides = {throw.thrower, last.throw.thrower}
        if sides == {"top", "bottom"} and not history.has_moved:
            history = history.before_last.after(replace(last, passed_on=True))
        self._adopt(history, pen)

    def doubles(self, player: Player | None, pen: Pen) -> None:
        """That tells whose turn it is, where it was in doubt whether the other had danced."""
        if self.struck_out and self._unexplained and next_mover(self.best) is not player:
            history = self.history.after(self._unexplained, bridging=False)
            if history.best.is_clean and player in (None, next_mover(history.best)):
                self._adopt(history, pen)
        game = pen.sheet.game
        if player is None or game.crawford or game.cube.owner is player.opponent:
            return  # it tells nothing, or is a foul on either turn
        close = (a for a in self.history.rivals if a.cost - self.best.cost < tuning.REVIEW_LEAD)
        rival = next((a for a in close if next_mover(a) is player and a.is_clean), None)
        if rival is not None and self.best.is_clean and next_mover(self.best) is not player:
            self._adopt(self.history.preferring(rival), pen)

    def settle(self, pen: Pen) -> None:
        """Whatever is on the board stands, and no later view will change it."""
        self._write(len(self.best.steps), pen)
        game = pen.sheet.game
        self._restart(self.history.afresh(game.position, game.on_roll))

    def acquit(self, pen: Pen) -> None:
        """A person says that the play was legal."""
        step, best = self.best.last, self.best
        if step is None or step.kind is not Kind.FOUL or step.player is None or step.roll is None:
            return
        legal = replace(legal_reading(self.history, self.before_last_step(best)), guess=ACQUITTED)
        if step.guess not in (DIE_INFERRED, DICE_INFERRED):  # or no die was misread
            self._experience.dice.corrected(step.roll, legal.roll or step.roll)
        innocent = best._replace(steps=best.steps[:-1], doubts=()).then(legal, 0.0)
        self.history = History.of(self.history.seating, self.history.known, innocent)
        self.settle(pen)

    def heed_the_answer(self, pen: Pen) -> None:
        """To the question whether the last play was legal."""
        step = self.open_foul
        asked = asked_about(step, pen.sheet)
        if step is None or asked is None or asked.answer is None:
            return
        if asked.answer == LEGAL:
            self.acquit(pen)
        else:
            self.history = self.history.confirmed()
            self._whistle.take_as_called(self.best)  # the answer has made the call

    def resume(self, call: Call) -> None:
        """Takes up a call that was made before a restart."""
        if call.dice and call.seen:
            step = Step(call.player, call.dice, call.seen, Kind.FOUL)
            self.history = self.history.with_step(step)
            self._whistle.take_as_called(self.best)
        elif call.seen and self.best.on_roll is None:
            self.history = self.history.with_step(Step(None, None, call.seen, Kind.JUMP))

    def wind_up(self, unfinished: Spell, pen: Pen) -> Throw | None:
        """The game is over. Its last turn may have run into the clearing of the board.

        Gives a last roll that is left without a play.
        """
        last = self.history.spell
        spells = [unfinished]
        throw = unfinished.throw or self._unplayed_throw
        if last is not None and self._is_uncalled:
            self.history, last = self._retrial or (self.history.before_last, last)
            throw = throw or last.throw
            spells.insert(0, last)
        for spell in (spell for spell in spells if spell.throw is not None):
            for view in reversed(spell.calm_views):
                history = self.history.after(replace(spell, view=view), bridging=False)
                # Some play fits even a half-cleared board best.
                fits = history.best.cost - self.best.cost < tuning.TROUBLE
                if fits and history.best.is_clean and self.goes_further(history):
                    self.history = history
                    throw = None if spell.throw is throw else throw
                    break
        self._write(len(self.best.steps) - self._is_uncalled, pen)
        return throw if throw and throw.roll and self.best.position.winner is None else None

    @property
    def _unplayed_throw(self) -> Throw | None:
        """The latest, if it was only lost from sight, or won so plainly that nobody played it."""
        last, mover = self.history.spell, self.best.on_roll
        if last is None or last.throw is None or self.history.has_moved:
            return None
        roll = last.throw.valid_roll
        plays = legal_plays(self.best.position, mover, roll) if mover and roll else ()
        return last.throw if not last.ended or any(play.winner for play in plays) else None

    def play_out(self, throw: Throw, pen: Pen) -> bool:
        """Enters a last roll that bears off the last checker, or allows no move."""
        mover, before, roll = self.best.on_roll, self.best.position, throw.valid_roll
        plays = legal_plays(before, mover, roll) if mover and roll and self.best.is_clean else ()
        after = next((play for play in plays if play.winner or play == before), None)
        if after is not None:
            self.history = self.history.with_step(Step(mover, roll, after, guess=END_INFERRED))
            self._write(len(self.best.steps), pen)
        return after is not None

    def _adopt(self, history: History, pen: Pen) -> None:
        if history.best.is_clean:
            self._retrial = None
        elif self._retrial is None and self.best.is_clean and history.spell:
            self._retrial = self.history, history.spell
        self.history, self._unexplained, self._taken_back = history, None, None
        withheld = not self.best.is_clean and self.best.last != self._whistle.stands
        won = history.is_won and not history.win_is_unconfirmed
        withheld = withheld or (self.best.position.winner is not None and not won)
        self._write(len(self.best.steps) - withheld, pen)
        still = history.spell is not None and history.spell.still
        self._call(Stillness.WHOLE if still else Stillness.NONE, pen)

    def _call(self, stillness: Stillness, pen: Pen) -> None:
        if self._end_is_sure and not self.gap:
            before = self.before_last_step(self.best)
            self._whistle.judge(self.history, before, stillness, self._rolled_on, pen)

    def _write(self, count: int, pen: Pen) -> None:
        self._whistle.close_call(self.best.steps[:count], pen)
        call = pen.open_call("wrong-setup")
        if call is not None and call.seen is not None and not _is_set_up_wrongly(self.best):
            pen.close_call("wrong-setup", "corrected")
        if count > len(self._scribe) and any(step.roll for step in self.best.steps[:count]):
            pen.close_call("wrong-setup", "stood")
            pen.close_call("invalid-roll", "stood")
        self._scribe.write(self.history, count, self._whistle.called, pen)

    def before_last_step(self, account: Account) -> Position:
        return account.steps[-2].after if len(account.steps) > 1 else self._start


def _is_set_up_wrongly(account: Account) -> bool:
    return bool(account.steps) and account.steps[0].player is None

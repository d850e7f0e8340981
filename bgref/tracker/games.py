"""What a game is worth: a concession's value, and an automatic double."""

from bgref.sheet import events as ev
from bgref.sheet.games import SheetGame
from bgref.tracker.bridge import BRIDGED
from bgref.tracker.clearing import is_a_close_win
from bgref.tracker.pen import Pen
from bgref.tracker.verdict import DICE_INFERRED, DIE_INFERRED, DIE_OVERRULED
from engine.match import Result, Win
from engine.plays import rolls_making
from engine.position import Player
from engine.resigning import settled_win

CONCEDED = "The board was set up anew before the game had ended."
END_UNSEEN = "Frames were lost after this turn, and with them perhaps the last turns of the game."
END_DOUBTFUL = "The dice were thrown after this turn, and perhaps played."
MAYBE_LESS = "A single game was enough for the match, so less may have been conceded."
MAYBE_DROP = "The match rests on a conceded gammon, which may have been a double and a drop."
MAYBE_GIVEN_UP = "The win rests on a double that was not seen, so the game may have been given up."
_ROLL_INFERRED = (DICE_INFERRED, DIE_INFERRED, DIE_OVERRULED, BRIDGED)
_SIZES = {Win.SINGLE: "a single game", Win.GAMMON: "a gammon", Win.BACKGAMMON: "a backgammon"}


def concede(pen: Pen) -> None:
    """Ends the game in hand, asking for its value unless the position settles it."""
    sheet, game = pen.sheet, pen.sheet.game
    last = sheet.last_row
    if sheet.offer is not None:
        pen.enter(sheet.offer.player, "resign", value=sheet.offer.value)
        return
    for winner in Player:
        size = settled_win(game.position, winner, game.on_roll)
        if size is not None and last is not None and not last.review:
            pen.enter(winner.opponent, "resign", value=size)
            doubt = MAYBE_LESS if game.cube_is_dead(winner) else MAYBE_DROP * pen.sheet.over
            if size > Win.SINGLE and doubt:
                pen.write(ev.ReviewMarked(pen.time, True, game=sheet.game_number, note=doubt))
            return
    number, choices = sheet.game_number, []
    for winner in sorted(Player, key=game.position.pips):
        sizes = list(Win)[: 1 if game.position.off(winner.opponent) else None]
        for points, size in {game.points_for(size): size for size in sizes[::-1]}.items():
            label = f"{sheet.terms.name(winner)} won {_SIZES[size]} ({points})"
            choices.append((winner, points, label))
    leader = choices[0][0]
    choices.sort(key=lambda choice: (choice[0] is not leader, choice[1]))
    answers = tuple(
        ev.Choice(label, (ev.ResultSet(pen.time, number, winner, points),))
        for winner, points, label in choices
    )
    pen.write(ev.ResultSet(pen.time, number, None, None, review=True, note=CONCEDED))
    text = f"Game {number} was conceded. Who won, and how much?"
    pen.write(ev.QuestionAsked(pen.time, ev.Question(sheet.next_id, text, answers, game=number)))


def result_if_given_up(game: SheetGame) -> Result | None:
    """A player who gives up a close race may clear the last checkers, as a double would have."""
    row = game.rows[-1] if game.rows else None
    winner = row.after.winner if row else None
    if row is None or row.turn is None or winner is None or row.turn.note not in _ROLL_INFERRED:
        return None
    lucky = all(roll.is_double for roll in rolls_making(row.before, row.after, winner))
    given_up = Result(winner.opponent, row.state.points_for(Win.SINGLE))
    return given_up if lucky and is_a_close_win(row.after) else None


def doubt_a_lucky_win(pen: Pen) -> None:
    game = pen.sheet.games[-1]
    other = result_if_given_up(game)
    if other is None or game.review:
        return
    pen.write(ev.ReviewMarked(pen.time, True, game=game.number, note=MAYBE_GIVEN_UP))
    if pen.sheet.over:
        return  # a win of the match has a question of its own
    name = pen.sheet.terms.name(other.winner.opponent)
    ruling = ev.ResultSet(pen.time, game.number, other.winner, other.points)
    turn, settled = game.rows[-1].id, ev.ReviewMarked(pen.time, False, game=game.number)
    given_up = ev.TurnDeleted(pen.time, turn), ruling, settled
    choices = ev.Choice(f"{name} won", (settled,)), ev.Choice(f"{name} gave up", given_up)
    text = f"Did {name} win game {game.number}, or give up? It took a double, which was not seen."
    question = ev.Question(pen.sheet.next_id, text, choices, turn=turn)
    pen.write(ev.QuestionAsked(pen.time, question))


def mark_last_turn(note: str, pen: Pen) -> None:
    if (row := pen.sheet.last_row) is not None and row.turn is not None:
        pen.write(ev.ReviewMarked(pen.time, True, turn=row.id, note=note))


def mark_the_win(note: str, pen: Pen) -> None:
    """The play that has just ended a game."""
    pen.write(ev.ReviewMarked(pen.time, True, turn=pen.sheet.games[-1].rows[-1].id, note=note))


def opening_tie(pen: Pen) -> None:
    tied = pen.sheet.game.opening_tie()
    if tied.cube != pen.sheet.game.cube:
        pen.write(ev.GameStarted(pen.time, tied.cube.value))


def pass_closed_out(pen: Pen) -> None:
    """Enters the turn that the player on roll does not roll."""
    game = pen.sheet.game
    assert game.on_roll is not None
    pen.write(ev.TurnEntered(pen.time, ev.Turn(pen.sheet.next_id, game.on_roll)))

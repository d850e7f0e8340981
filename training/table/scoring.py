"""Runs the tracker at the simulated table, and compares its scoresheet with the truth."""

from collections import Counter
from collections.abc import Iterator
from difflib import SequenceMatcher

from bgref.sheet import Sheet
from bgref.sheet.events import QuestionAnswered, QuestionAsked, ResultSet, Terms
from bgref.sheet.report import Json, sheet_json
from bgref.tracker import Tracker
from training.table.camera import Camera
from training.table.truth import TrueFault, Truth

IN_TIME = 0.5  # seconds after the end of the faulty turn
EARLIEST = 3.0  # seconds before it; an earlier call was about a trial play


def referee(camera: Camera, truth: Truth, asked: list[QuestionAsked] | None = None) -> Sheet:
    """The players answer one kind of question only: what a game was worth.

    Every question is added to `asked`, since the sheet forgets those that are withdrawn.
    """
    tracker, sheet, time = Tracker(), Sheet(Terms(rules=truth.rules)), 0.0
    asked = [] if asked is None else asked
    for observation in camera:
        time = observation.time
        if events := tracker.observe(observation, sheet):
            sheet = sheet.apply(*events)
            asked += (event for event in events if isinstance(event, QuestionAsked))
            sheet = sheet.apply(*_results_answered(sheet, truth, time))
        if observation.fresh:
            camera.hurry = tracker.live.urgent
    return sheet.apply(*tracker.finish(sheet, time))


def _results_answered(sheet: Sheet, truth: Truth, time: float) -> Iterator[QuestionAnswered]:
    for question in (question for question in sheet.open_questions if not question.call):
        rows = sheet.numbered(question.game).rows if question.game else ()
        # A win is entered a moment before the true turn ends, so the game is found by its middle.
        begun = [g for g in truth.games if rows and g.turns[0].time <= rows[len(rows) // 2].time]
        if begun and (true := begun[-1]).turns[-1].time <= time + EARLIEST:
            for index, choice in enumerate(question.choices):
                match choice.events:
                    case (*_, ResultSet(winner=winner, points=points)):
                        if (winner, points) == (true.winner, true.points):
                            yield QuestionAnswered(time, question.id, index)


def _turns_answered(sheet: Sheet, truth: Truth) -> Sheet:
    """The players pick what they threw, or did with the cube, where a question offers it."""
    for question in sheet.open_questions:
        row = None if question.turn is None else sheet.row(question.turn)
        if row is not None and row.turn is not None:
            turns = (t for game in truth.games for t in game.turns if t.player is row.turn.player)
            true = min(turns, key=lambda turn: abs(turn.time - row.time))
            label = str(true.dice) if true.action == "play" else true.action
            labels = [choice.label for choice in question.choices]
            if label in labels:
                answer = QuestionAnswered(row.time, question.id, labels.index(label))
                sheet = sheet.apply(answer)
    return sheet


def tally(sheet: Sheet, truth: Truth) -> tuple[Counter[str], list[tuple[float, str]]]:
    known = truth.to_json()
    counts, mishaps = compare(sheet_json(sheet), known)
    answered, _ = compare(sheet_json(_turns_answered(sheet, truth)), known)
    counts["right once answered"] = answered["right"]
    return counts, mishaps


def tally_questions(asked: list[QuestionAsked], sheet: Sheet, truth: Truth) -> Counter[str]:
    """What `tally` cannot see, because it has left the sheet."""
    kept = {row.question.id for row in sheet.questions}
    counts = Counter(questions=sum(event.question.id not in kept for event in asked))
    doubts = [(event.time, call) for event in asked if (call := event.question.call)]
    calls = [(row.time, row.call) for row in sheet.calls]
    counts["plays asked about"] = len(doubts)
    for fault in truth.faults:
        is_asked, is_called = (
            any(_is_about(fault, time, call.kind, call.player) for time, call in said)
            for said in (doubts, calls)
        )
        counts["faults asked about"] += is_asked and not is_called
    return counts


def _is_about(fault: TrueFault, time: float, kind: str, player: str) -> bool:
    timely = fault.ended_at - EARLIEST <= time <= fault.corrected_at
    return timely and (kind, player) == (fault.kind, fault.player)


def compare(read: Json, known: Json) -> tuple[Counter[str], list[tuple[float, str]]]:
    """The counts, and the time and nature of each thing that went wrong."""
    counts: Counter[str] = Counter(questions=len(read["questions"]), games=len(known["games"]))
    counts["results asked"] = sum("conceded" in asked["text"] for asked in read["questions"])
    faults = [TrueFault(**fault) for fault in known["faults"]]
    mishaps = [
        *_turns(read, known, counts),
        *_results(read, known, counts),
        *_calls(list(read["calls"]), faults, counts),
    ]
    return counts, sorted(mishaps)


def figures(total: Counter[str]) -> Iterator[str]:
    def share(part: str, whole: str) -> str:
        return f"{total[part]}/{total[whole]} ({total[part] / max(1, total[whole]):.2%})"

    yield f"turns right        {share('right', 'turns')}"
    if total["right once answered"]:
        yield f"  once answered    {share('right once answered', 'turns')}"
    yield f"silently wrong     {total['silent']}"
    yield f"marked for review  {share('review', 'turns')}"
    yield f"faults called      {share('called', 'faults')}"
    yield f"  plays, in 0.5 s  {share('in time', 'plays called')}"
    yield f"  plays, in 1 s    {share('in a second', 'plays called')}"
    if plays := total["plays asked about"]:
        yield f"faults asked about {share('faults asked about', 'faults')}, in {plays} questions"
    yield f"false calls        {total['false']}"
    yield f"results right      {share('results', 'games')}, {total['results open']} left to ask"
    yield f"questions          {total['questions']}, {total['results asked']} about concessions"


def _seen(record: Json) -> list[Json]:
    """A camera sees neither a concession nor a turn that is not rolled, whose mark is passed on."""
    seen, marked = [], False
    for turn in (turn for game in record["games"] for turn in game["turns"]):
        marked = marked or turn.get("review", False)
        if turn["action"] != "resign" and (turn["action"] != "play" or turn["dice"]):
            seen.append(turn | {"review": marked})
            marked = False
        elif turn["action"] == "resign":
            marked = False
    return seen


def _key(turn: Json) -> str:
    return repr([str(turn["player"]), turn["action"], turn.get("dice"), turn.get("after")])


def _turns(read: Json, known: Json, counts: Counter[str]) -> Iterator[tuple[float, str]]:
    got, wanted = _seen(read), _seen(known)
    counts.update(turns=len(wanted), review=sum(turn["review"] for turn in got))
    matcher = SequenceMatcher(None, [*map(_key, got)], [*map(_key, wanted)], autojunk=False)
    for what, got_from, got_to, start, end in matcher.get_opcodes():
        if what == "equal":
            counts["right"] += end - start
            continue
        silent = sum(not turn["review"] for turn in got[got_from:got_to])
        if not any(turn["review"] for turn in got[max(0, got_from - 1) : got_to + 1]):
            silent = max(silent, end - start)
        counts["silent"] += silent
        time = wanted[min(start, len(wanted) - 1)]["time"]
        yield time, f"{got_to - got_from} turns in place of {end - start}, {silent} silently"


def _results(read: Json, known: Json, counts: Counter[str]) -> Iterator[tuple[float, str]]:
    games = [game for game in read["games"] if game["turns"]]
    for game, true in zip(games, known["games"], strict=False):
        if (game["winner"], game["points"]) == (true["winner"], true["points"]):
            counts["results"] += 1
        elif game["winner"] is None and game["review"] and true["ending"] == "resignation":
            counts["results open"] += 1
        else:
            yield true["turns"][-1]["time"], f"result {game['winner']} {game['points']}"


def _calls(
    calls: list[Json], faults: list[TrueFault], counts: Counter[str]
) -> Iterator[tuple[float, str]]:
    for fault in faults:
        counts.update(["faults", f"fault: {fault.name}"])
        for call in calls:
            if _is_about(fault, call["time"], call["kind"], call["player"]):
                calls.remove(call)
                counts.update(["called", f"called: {fault.name}"])
                if fault.kind == "illegal-play":
                    counts["plays called"] += 1
                    delay = call["time"] - fault.ended_at
                    counts["in time"] += delay <= IN_TIME
                    counts["in a second"] += delay <= 1
                    if delay > IN_TIME:
                        yield fault.ended_at, f"called only after {delay:.2f} s"
                break
        else:
            yield fault.ended_at, f"not called: {fault.name}"
    counts["false"] += len(calls)
    yield from ((call["time"], f"FALSE CALL: {call['reason']}") for call in calls)

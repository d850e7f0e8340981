"""Every threshold of the tracker.

A cost is in nats: the negative logarithm of a chance, so 7 is about one in a thousand. Distances
are in board units and times in seconds.
"""

# What it costs to say that the camera is wrong

STACK_SHARPNESS = 1.5  # multiplies the cost that a count's own probabilities give
STACK_DOUBT = 0.02  # a count with less chance than this is one that the reading is sure against
STACK_CLEAR = 0.9  # confidence; one stack in 50 of the real photographs has less
STACK_UNSURE = 3.0  # a count that costs less than this is not surely wrong
CHECKERS_MISSED = (5.5, 9.0, 11.0)  # a sure count is short by 1, 2, or more
CHECKERS_IMAGINED = (6.5, 11.0, 13.0)  # or over
RECOUNTED = 4.0  # on top, where earlier pictures of the point bear the count out
MARKING_UNCOVERED = 5.0  # over by 1, on a point that has never been seen so bare
MARKING_CREDIT = 1.0  # the most that a clean record on other points adds to that
# Kinds of table: their share, and the chances that a stack is misread surely and unsurely.
TABLES = ((0.83, 0.0002, 0.002), (0.09, 0.004, 0.008), (0.08, 0.04, 0.04))
MISREADS_USUAL = 0.006  # sure ones per stack, at which the costs above hold as they are
CREDIT = (-2.5, 3.0)  # the least and most that a table's record adds to those costs
PROVEN_CREDIT = 2.2  # with less, no narrow call rests on stacks that were touched
POOR_CREDIT = -1.0  # with less, every turn is marked for review
POOR_CELLS = 4  # if so many stacks have been misread; one bad point does little harm
UNTOUCHED = 1.3  # multiplies the cost where the reading changed and no checker came or went
PILING_EXPECTED = 0.3  # the chance that it does, until the players' habit has shown
PILING_USUAL = 0.5  # the least that it comes to cost
PILING_UNHEARD_OF = 5.5  # the most that it comes to cost
PILED_ANYWAY = 1.5  # the most on the bar or a crowded point, where even those who never pile may
HELD_IN_HAND = 3.3  # a checker that was hit does not show on the bar
RESTACKED = 3.0  # a checker that showed has been put on top of another
MISREAD_KEPT = 1.0  # a stack changes, and is still wrong by as much as before
MISREAD_FIRMED = 4.5  # the same, though it was unsure when it first went wrong
TOP_ONE_LEFT = 2.0  # a checker stays on top of another, while those that show are taken
PILE_KEPT = 4.5  # the same, though less than a column is left
PILE_SPREAD = 2.0  # a checker that lay on top of another has been put in line
BAD_POINT = 1.5  # one checker too many or too few, on a point that has been misread so before
TRACELESS = 10.0  # on top, for a checker that comes or goes and leaves a stack's look as it was
TRACELESS_PILES = 0.05  # the share of tables at which one on top of a pile always does
TRACELESS_PILE = 0.02  # the chance that it does at the other tables
PILE_TOUCHED = 1.5  # a pile looks different, and yet none came or went
TOUCHED_IDLY = 1.5  # a stack is surely read otherwise in the same light, and none came or went
MAY_BE_HIDDEN = 5.0  # a count that costs less is tried in an illegal play as well
UNPILED = 0.3  # a checker leaves a pile, which shows as many as before
CHANGED_UNSEEN = 0.7  # a stack changes under an arm
DIE_MURKY = 0.8  # confidence; every die misread in a real photograph had less
DIE_CLEAR = 0.9
DIE_RUNNER_UP = 0.02  # chance; a murky die may have shown any face with more
DIE_SHARPNESS = (0.8, 1.6)  # multiplies the cost that its chances give, if murky and if clear
DICE_MURKY = 0.12  # the share of dice that are not clear, above which no call rests on a die
DICE_PRIOR = 12  # clear dice with which a table is credited at the start
FACE_PROVEN = 5  # plays that have borne out the reading of a face
PROVEN_SHARPER = 0.5  # added to the power to which a clear reading of it is then raised
POOR_DICE_SOFTER = 0.7  # the power to which every reading is raised where the dice read badly
DIE_ANY_FACE = 0.06  # of an unsure die's doubt, the least that each other face is given
DIE_CONFUSED = 0.2  # the chance given to a face that a dismissed call has shown to be misread
DICE_ALIKE = 3.5  # two pairs that cost less to be one roll may be the same dice, put back
DIE_MIXED_UP = 3.0  # the roll has a face that was taken for that of a third die or another throw
DIE_WRONG = 9.5  # the most for one die
DIE_UNSEEN = 3.3  # one die of a roll; this includes guessing its value

# What it costs to say that the players did something

PLAY = 2.5  # choosing one play among those of a usual roll
CHOICE = (1.0, 4.5)  # the least and most that it costs, where the plays are counted
FOUL = 7.0
ENTRY_OVERLOOKED = 2.0  # on top, for a dance that is none; with it, just cheaper than a wrong die
FOUL_UNNOTICED = 1.5  # on top, for a foul that is not the best account and so is not called
FOUL_WIDER = 2.5  # for each checker beyond the first that is not where a legal play puts it
MISCOUNT = 2  # pips; the most by which a player usually goes wrong
FOUL_FAR = 3.0  # for each move that goes backwards, or nowhere near as far as the dice say
FOUL_ODD = 5.0  # for each checker that vanishes or returns, or is the opponent's and moves
BEHIND_THE_REST = 1.0  # on top, for a checker in play where borne-off ones may be parked
PARKED_AT_ONCE = 6.0  # the first are parked where others may come to play, or to be set up
RETHROW = 7.0  # of dice that lay flat for a good while
RETHROW_BRIEF = 3.0  # or that were put down by hand
RETHROW_LONE_DIE = 2.5
RETHROW_HALF_SEEN = 5.0  # of one that was seen to be thrown, and lay for a good while
RETHROW_EXPECTED = 0.5  # of a cocked roll, a stray die, or an opening tie
RETHROW_OPENING = 4.5  # of a roll that could have opened the game
RETHROW_BY_OPPONENT = 12.0  # nobody moves, and yet the other player throws next
EARLY_DANCE = 4.0  # in place of a re-throw: it is rolled before the last play is put right
OPENING_DOUBLE = 6.0  # thrown by one player, and played as the game's first roll
PLAYED_COCKED = 1.5
WRONG_THROWER = 1.5  # the last hand before a throw was the other player's
ROLLED_CLOSED_OUT = 2.5
SAME_THROW = 0.5  # dice that were slid, put back or lost from sight are taken for one roll
SAME_THROW_UNLIKELY = 4.0
SAME_THROW_TUMBLED = 7.0
FINISHED_LATE = 1.0  # an unfinished or illegal play goes on after the dice have left
CHANGED_LATE = 5.0  # a legal one does
TURN_UNSEEN = 5.0  # a whole turn, on top of its dice
TURN_IN_A_GAP = -4.0  # the same while frames were lost, which also excuses the dice
DANCE_UNSEEN = -2.0  # on top, since any of several rolls would have done
VIEW_IGNORED = 5.0  # a view was taken in the middle of a turn
LOST = 42.0  # nothing explains the board
LOST_IN_A_GAP = 26.0  # the same after frames were lost
BRIDGED_WRONGLY = 5.0  # the turns inferred for lost frames end in another position or turn

# Weighing the accounts of a game against each other

ACCOUNTS = 24  # how many are kept
WINDOW = 11.0  # one that costs this much more than the best is given up
TROUBLE = 11.0  # with a best new cost above this, missed turns are looked for
HAS_MOVED = 5.0  # a player whose checkers cost more than this to have stayed may have moved
PLAY_SEEN = 6.0  # a play that costs less than this at a pause may have lain on the board
MOST_JOINED = 6  # spells that may be one turn
JOIN_MISMATCH = 8.5  # dice that cost more than this to be the same roll are not
FOULS_TRIED = 12  # likeliest readings of the mover's checkers, rules aside
BRIDGE_BREADTH = 12  # positions followed through each missed turn
CALL_LEAD = 0.7  # by which a foul must beat every innocent account
CALL_LEAD_ON_A_COUNT = 2.0  # over one that needs a stack to be miscounted
CALL_LEAD_ON_SHAKY = 3.5  # where it rests on a stack that the camera may well misread
CALL_LEAD_ON_WHO = 6.0  # over an account in which the foul is the other player's
CALL_CAUTION = 3.0  # more lead for each nat that a table's record is worse than expected
CALL_CAUTION_MOST = 2.5  # in all; two misreads that mimic a foul give it a lead of up to 5.5
CALL_LEAD_IN_MOTION = 8.0  # where checkers are only missing, and something moved
CALL_ODDNESS = 5.0  # a foul that is stranger than this is left to a person
CALL_MISFIT = 3.5  # and so is one that needs the camera to be surely wrong about a stack
PROOF = 2  # recounted stacks that belie a legal play at any table; an untouched one is as good
FOUL_MEMORY = 6  # turns for which a doubtful foul casts doubt on that player's next
REVIEW_LEAD = 3.5  # a turn with a closer rival is marked
REVIEW_LEAD_OF_FOUL = 5.0  # the same, where the rival says that it was illegal
QUESTION_LEAD = 0.5  # and with one this close, which no later turn can rule out, asked about

# Dice

SAME_SPOT = 0.025
DIE_PRESENCE = 0.5  # mean chance of being a die, below which it is none
DIE_PLAIN = 0.72  # presence times confidence; with this, one sighting may be enough
DIE_STAYS = 0.15  # between two sightings on one spot, for a die that is not seen in a still picture
DIE_FLICKERS = 0.3  # a die that is lacking for no longer than this may still be there
DIE_SETTLES = 0.3  # after it is first seen on its spot, a die may still roll over
SPIN_REACH = 0.1  # by which a die that spins on its corner wanders from one reading to the next
SPIN_MEMORY = 0.7  # it may be missed, or look sharp, for so long
DIE_STILL_ROLLING = 0.5  # the chance that it was, if seen only once and in motion
DIE_LATER_FACE = 0.25  # the chance that a die was thrown as it ends, if it lay otherwise at first
DIE_BESIDE_HAND = 0.12  # nearer than this, a reading counts for less
WEIGHT_BESIDE_HAND = 0.1
WEIGHT_IN_MOTION = 0.25
SLIDE_REACH = 0.2  # a hand this near to where the dice lay may only be sliding them
KNOCK_REACH = 0.06  # a die that is knocked over comes to lie within this
PICKING_REACH = 0.4  # a hand that has picked up the dice is nearly always seen this near them
MIDFIELD = 0.15  # to either side of the board's middle line, where slid dice are put
SLIDE_TIME = 2.0
HANDS_MISLEAD = 0.3  # the share of throws from the wrong side, above which no side is trusted
OWN_DICE_SURE = 5  # more turns in which the mover took the dice than the opponent did
SHARED_DICE_AFTER = 2  # turns in a row in which the opponent did, whatever came before
THROWN_TOGETHER = 0.8
LIES_ALONE = 1.2  # a die that does so for longer before two more land is no part of a roll
PUT_DOWN_BEFORE = 0.5  # a die that came by hand longer before another tumbled in is not its fellow
MARKINGS_KEPT = 4  # spots where such a die is disregarded
MARKING_GONE = 3  # still readings in a row that lack a plain one, after which it was a spare
REPLY_TIME = 2.0  # after their roll, in which the opponent can have played it
THROWER_MEMORY = 1.0  # how long before the dice land their thrower's hand is seen
BRIEF_THROW = 1.5  # dice that lie for less were snatched up
GLIMPSE_MEMORY = 4.0  # for a die that was seen only once, or was left lying and is missed
VANISHED_FOR = 3.0  # dice that go with no hand near are given up after this long

# The board

VIEW_PATIENCE = 1.5  # after the dice have gone, to wait for hidden points
LAST_CHECKER_HELD = 4.0  # with nothing moving, before a win that is no legal play is asked about
URGENT_FOR = 0.6  # after a turn that looks illegal, every frame is read
STILL_AFTER = 0.2  # by when the eye would have read the picture again, had it changed
FRAME_GAP = 1.2  # without a frame for this long, anything may have happened
UNREST = 0.85  # share of the time with no hand; dice and arms at the edge make up to about half
UNREST_MEMORY = 10.0
ARM_REACH = 0.3  # to either side of a hand, its arm may lie over a stack
FINGERTIPS = 0.15  # a hand that reaches no further in has no arm over the board
ON_THE_FRAME = 0.04  # and with this, it is short of the middle of any checker
FIDGET = 0.2  # by which a hand may move there and yet be idle, as when it shakes a cup
IDLE_AFTER = 0.15  # there, while something moves
BLIND_AFTER = 12.0  # a point hidden, or a hand on one spot, for this long is so for good
BLIND_SPOTS = 4  # the most points that play can be followed without
VIEWS_KEPT = 12  # per throw
HAND_MEMORY = 2.0
SAME_HAND = 0.3  # a hand seen again within this time has not changed sides
SECOND_HAND_STAYS = 1.0  # for so long after two were seen, one of no known side may be either
HAND_MISSED_FOR = 0.5  # while something moves, a hand may still be where it was this long ago
WITHDRAWING = 0.5  # a hand that has finished its play is out of the picture within this
HAND_LEAVING = 0.25  # unless it was this near its edge
CARRYING_OFF = 0.7  # from the last sight of the dice until the hand that took them has left
SLEEVE_REACH = 0.22  # to either side of a hand, its arm may lie over a die
ARM_SLANT = 0.8  # far behind the hand it may lie further aside, by this share of the distance

# The cube

CUBE_PRESENCE = 0.5
CUBE_PLAIN = 0.8  # with less presence it may be a logo, and needs the sure number of sightings
CUBE_SAME_SPOT = 0.05
CUBE_SIGHTINGS = 2  # before it has come to rest
CUBE_SURE_SIGHTINGS = 4  # before a move that nobody was seen to offer counts
CUBE_MEMORY = 3.0  # sightings further apart than this do not add up
CUBE_MEMORY_IF_GONE = 7.0  # the same, while it has not been seen where it was before
CUBE_CARRIED = 0.2  # a hand this near has put it there
CUBE_FACE_SURE = 0.8  # mean chance
CUBE_FACE_CERTAIN = 0.92  # with less, an entry that rests on the face alone is marked
CUBE_FACE_RIVAL = 0.1  # mean chance of the other answer's face, above which a take is asked about
BEAVER_ODDS = 2.0  # times likelier than a take's that its face must be, since beavers are rare
CUBE_MISSED = 0.04  # the least share of still readings in which it is taken to be missed
CUBE_MAYBE_MOVED = 2.5  # nats against its having stayed where it was
CUBE_FETCHED = 6.0  # nats on top, where it went missing under a hand
CUBE_GLIMPSED = 6.0  # and where it then showed where a double would put it, however briefly
CUBE_MOVED = 9.0
CUBE_LOST = 16.0  # with play going on, a turn is marked
DROP_SILENCE = 6.0  # with the cube back in the middle and no throw

# The start and end of a game, in checkers lifted or put down

NEAR_OPENING = 8
RESET_CHANGE = 4  # at least this far from the game's position
RESET_RATIO = 2.5  # and this many times nearer to the opening position than to it
OPEN_GAME = 0.7  # of the trailer's pips; while the leader has more, and contact, nobody concedes
SET_UP_SURE = 11.0  # nats against the opening position, before a set-up is called wrong
SET_UP_ASKED = 4.0  # and before it is asked about
SET_UP_UNCALLED = 2.0  # nats: one that was only asked about, and that the players leave, was wrong
SET_UP_MENDING = 4.0  # nats; a reading that is surely wrong elsewhere is no ground for a call
SET_UP_PUT_RIGHT = 1.0  # nats: one that was called is corrected between two views
SET_UP_MISREAD = 3.0  # nats: one that was called, and that the players leave, was right
SET_UP_SLIP = 7  # pips; a checker further astray is called only at a table that has proved good
SET_UP_MURKY = 2  # and so is any, while this many stacks are not clear
SET_UP_MISREADS = 5  # with more checkers wrong than this, it is not yet the opening position
GIVEN_MISREADS = 3  # the same for a position that a person has given

# Joining a game that is already under way

JOINING_TURNS = 3  # legal plays in a row that show who moves which way
JOINING_SPELLS = 6  # the most that are looked back over
JOINING_COST = 7.0  # the most that one of those spells may cost, on average
MISSED_TURN = 16.0  # the most that an unseen turn and its dice may add to that
JOINING_PIP = 0.05  # nats against a seating for each pip that it leaves the players to go

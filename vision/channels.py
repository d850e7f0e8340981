"""What the models take and give. Training and reading both follow this file."""

from enum import IntEnum

# The surface model reads the flattened board.
SURFACE_STRIDE_PX = 4
PITCH_PX = 28  # a point's width on the flattened board, for a bar of usual width
DIE_UNIT_PX = 12  # sizes are given as log(side / this)


class Surface(IntEnum):
    # Heat maps, as logits. A piece is marked at the centre of its top face.
    CHECKER = 0
    DIE = 1
    CUBE = 2
    TIP = 3
    BASE = 4
    # Masks, as logits.
    ARM = 5
    CUP = 6
    # Values that hold near a mark.
    DX = 7  # from the cell's centre to the mark, in cells
    DY = 8
    SIZE = 9
    LIGHTNESS = 10  # a checker's own colour, without shade and glare: CIELAB / COLOUR_UNIT
    RED = 11
    YELLOW = 12
    IS_LIGHT = 13  # logit


COLOUR_UNIT = 25.0

# The finder looks at the whole picture, shrunk.
FINDER_STRIDE_PX = 8
FINDER_SIDE_PX = 192


class Finder(IntEnum):
    SURFACE = 0  # logit
    ALONG = 1  # 0 at the middle of the bar, 1 at either end of the rows
    ACROSS = 2  # 0 between the rows, 1 at either row's edge
    COS = 3  # of twice the rows' angle, since a board looks the same upside down
    SIN = 4


# The face model reads one die or cube from the full-resolution picture.
FACE_CROP_PX = 40
FACE_SIDE_PX = 22
DIE_FACES = 6  # the pip model takes the same crop, and gives a logit for each


class Face(IntEnum):
    NOTHING = 0
    DIE = 1  # six classes, by pips
    CUBE = 7  # seven classes, as in CUBE_FACES
    SPINNING = 14  # logit
    LEAN_X = 15  # the top face's normal, as the camera sees it
    LEAN_Y = 16
    DX = 17  # from the crop's centre to the top face's, in units of FACE_SIDE_PX
    DY = 18
    SIZE = 19  # log(side / FACE_SIDE_PX)

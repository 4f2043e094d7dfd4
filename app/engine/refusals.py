"""Why something was not done. The reader's language is chosen later, by `app.render`."""

from enum import unique

from app.rules.words import N_, Wording


@unique
class Reason(Wording):
    NO_KEY = N_("This link is not valid. Ask the GM for a new one.")
    NO_HOST_KEY = N_("Only the host can do that. Open the link that the server printed at start.")
    WRONG_ORIGIN = N_("The request came from another site.")
    GM_ONLY = N_("Only the GM can do that.")
    WATCHING_ONLY = N_("You are only watching.")
    NOT_YOURS = N_("That is not yours.")
    PAUSED = N_("The GM has paused the board.")
    TOO_FAST = N_("That was too much at once. Wait a moment.")
    NOT_SAVED = N_("The server could not save this, so nothing was changed.")
    NO_DATABASE = N_("The server can't reach its database. Check the board before you try again.")
    NOT_FOUND = N_("That is not here any more.")
    BAD_REQUEST = N_("The request could not be read: {problem}")
    BAD_FIELD = N_("The value of “{field}” is not valid: {problem}")
    EMPTY_FIELD = N_("“{field}” can't be left empty.")
    TOO_LONG = N_("“{field}” is too long: the limit is {limit}.")
    OUT_OF_RANGE = N_("“{field}” is out of range: the limit is {limit}.")
    TOO_MANY = N_("There is no room for more: the limit is {limit}.")
    TOO_MANY_AT_ONCE = N_("That can be done to at most {limit} tokens at a time. Select fewer.")
    TOO_BIG = N_("That is too big: the limit is {limit} MB.")

    BAD_CELL = N_("“{typed}” is not a cell. Type a column and a row, such as C4.")
    OFF_BOARD = N_("{cell} is off the board.")
    NO_WAY = N_("There is no way to {cell}.")
    LONG_WAY = N_("A single move can take at most {limit} Pace. If the way is longer, go part of it first.")
    OCCUPIED = N_("Someone is standing on {cell}.")
    DOOR_TOO_FAR = N_("Stand next to the door first.")
    DOOR_LOCKED = N_("The door is locked.")
    NO_WALL_HERE = N_("There is no wall there.")
    DOOR_IN_THE_WAY = N_("A shut door is in the way. Walk up to it at {cell}, and open it first.")
    ROCK_IS_GROUND = N_("That is solid rock. To remove or reshape it, paint Floor with the Ground tool.")
    NO_CELLS = N_("That covers no cells.")
    NEEDS_USER = N_("A cone or a line starts from a token or a cell.")
    SCENE_IN_PLAY = N_("This scene is in play. Bring the players to another one first.")
    TOKENS_IN_THE_WAY = N_("Move {name} first: the token would be left off the board.")
    SEAT_NEEDED = N_("This seat can't be removed, and your own link can only be reissued.")
    OWN_SEAT = N_("That would remove your own seat. Ask another GM to do it.")
    NOTHING_TO_UNDO = N_("There is nothing to undo.")
    NOTHING_TO_REDO = N_("There is nothing to redo.")
    NO_TAKE_BACK = N_("That move can't be taken back.")
    SHEET_LOCKED = N_("Only the GM can change that on this sheet.")
    WAITING = N_("A question has to be answered first.")
    MARK_FROM_SHEET = N_("That status comes from the sheet, so change it there.")
    NOT_IN_A_FIGHT = N_("That has to wait until the fight is over.")
    NO_PICTURE = N_("This scene has no picture.")
    PROPS_TOO_BIG = N_("A scene's props may cover {limit} cells in all. Remove or shrink some.")

    EMPTY_FILE = N_("The file is empty.")
    UNKNOWN_FORMAT = N_(
        "This is not a map we can read. "
        "Use Universal VTT, a Foundry scene, Watabou or donjon JSON, a text map, PNG, JPEG or WebP."
    )
    SEVERAL_FILES = N_("Send one file at a time, or a map together with its one picture.")
    NOT_UTF8 = N_("The file is not in UTF-8. Open it in a text editor, choose Save as, and set the encoding to UTF-8.")
    DUNGEON_SCRAWL = N_(
        "This is a Dungeon Scrawl save, which we can't read. "
        "Open it in Dungeon Scrawl, export a picture or a Universal VTT file, and use that."
    )
    BROKEN_JSON = N_("The file is not valid JSON, or was cut short: see line {line}, column {column}.")
    INCOMPLETE_MAP = N_("The map's field “{path}” is missing or empty.")
    BROKEN_MAP = N_("The map's field “{path}” is of the wrong kind, or out of range.")
    SPACE_INDOORS = N_("Line {line}, column {column}: a space inside the walls could be floor or rock. Use . or #")
    BAD_GLYPH = N_("Line {line}, column {column}: “{glyph}” is not a map sign. Use # . + and ~")
    NO_FLOOR = N_("The map has no floor.")
    MAP_TOO_BIG = N_("The map is {columns} × {rows} cells; the limit is {limit} a side.")
    TOO_MANY_WALLS = N_("There are too many walls: the limit is {limit}, and {length} cells in all.")
    CROWDED_WALLS = N_(
        "Too many walls stand close together: 16 × 16 cells may hold {limit}, and as many cells of length."
    )
    DOORS_PAST_LIMIT = N_("A scene may have at most {limit} doors.")
    TOO_MANY_EYES = N_(
        "Too many tokens are on the players' sides: they may cover {limit} cells in a scene. Make some neutral."
    )
    TOO_MUCH_LIGHT = N_(
        "There is too much light: in the dark, the radii may add up to {limit} cells. Remove or shrink some lights."
    )
    NO_LIGHT_RADIUS = N_("A light needs a bright or a dim radius above 0.")
    TOO_MANY_LIGHTS = N_("The map has {count} lights, and the limit is {limit}.")
    TOO_MANY_ROOMS = N_("The map has {count} rooms and corridors, and the limit is {limit}.")
    TOO_MANY_DOORS = N_("The map has {count} doors, and the limit is {limit}.")
    TOO_MANY_NOTES = N_("The map has {count} notes, and the limit is {limit}.")
    TOO_MANY_VALUES = N_("The file holds more values than any map needs: the limit is {limit}.")
    BROKEN_PICTURE = N_("The picture is damaged, or is not a PNG, JPEG or WebP.")
    TOO_MANY_PIXELS = N_("The picture is too big: the limit is {limit} megapixels.")
    BROKEN_ARCHIVE = N_("The archive is damaged, or was cut short. Export or download it again.")
    FOREIGN_ARCHIVE = N_("This ZIP file is not a Cornerwise archive. If it holds a map, unpack it first.")
    LOCKED_ARCHIVE = N_("The archive has a password. Pack it again without one.")
    INCOMPLETE_ARCHIVE = N_("The archive lacks the file “{name}”.")
    BROKEN_HISTORY = N_("Change {number} in the archive's history is damaged or missing.")
    BROKEN_TABLE = N_("The archive's table lacks a scene or a seat, or has things that don't fit on their map.")
    ARCHIVE_AS_SCENE = N_("A ZIP file can't become a scene. Unpack a map, or drop a table's archive on the front page.")
    NEWER_ARCHIVE = N_("This archive was made by a newer Cornerwise. Upgrade to open it.")
    IMPORT_FAILED = N_("The import stopped unexpectedly, and nothing was changed.")

"""Stated limits, set above real use. docs/reference.md lists them."""

NAME_LENGTH = 60
CHAT_LENGTH = 2_000
NOTE_LENGTH = 20_000
PASTED_LENGTH = 150_000
"""Of stat blocks, in characters. A form sends a Russian letter as six bytes, and must fit in a request."""
PASTED_BLOCKS = 300
MAP_SIDE = 400
WALLS = 30_000
WALL_CELLS = 100_000
"""The walls' total length in one scene."""
BLOCK_WALLS = 4_000
"""In one chunk of 16 × 16 cells: so many walls, and so many cells of their length."""
DOORS = 5_000
LIGHT_CELLS = 40_000
"""The radii of all the lights in a scene that isn't bright, added up."""
LOOKING_CELLS = 300
"""Under the tokens that players see through, in one scene."""
MOVE_COST = 1_000
TOKENS = 3_000
GROUP = 50
"""Copies placed at once."""
TOKENS_AT_ONCE = 300
"""That one command copies, sends elsewhere, or changes the sheets of."""
FIGHTERS = 500
EXTRAS_AT_ONCE = 50
"""That one All attack plays."""
TOKEN_SIDE = 4
SEATS = 50
SCENES = 100
THINGS = 2_000
"""Regions, lights, pins and drawings in one scene; handouts and kept tokens in one table."""
TEMPLATES = 100
PROPS = 200
PROP_CELLS = 10_000
"""Both in one scene: so many props, which together cover so many cells."""
PROP_SIDE = 60
SHEET_ENTRIES = 100
"""Traits, Edges, kinds of gear and effects on one sheet, each."""
DELAY_ROUNDS = 10
FLOORS = 30
AREAS = 500
PLAN_SIDE = 40
"""Areas along each side of a floor's plan."""
EXITS = 12
CONTENTS = 50
"""Enemies, anomalies and things in one area, each."""
AMOUNT = 100_000
HOURS = 48
"""Of one rest or sleep."""
WAYPOINTS = 30
POSTS_BACK = 20
CHANNELS = 10
"""Browsers and messengers linked to one seat."""
WAIT_HOURS = 720
"""Before a reminder or a deadline."""
TURN_STEPS = 20
TURN_LENGTH = 500
"""Of a typed turn, in characters."""
TURN_DISTANCE = 30
"""The cells that a typed move may count, as in “3 north”."""
STROKE_POINTS = 2_000
RADIUS = 60
SOCKETS = 20
SPECTATOR_SOCKETS = 2_000
"""Both for one seat on one server."""
BROWSER_SEATS = 40
"""Those that a browser's front page lists. An older one opens by its link or its page's address."""
WAITING_REQUESTS = 1_000
MAP_MB = 200
MAP_VALUES = 3_000_000
PICTURE_MB = 20
CHARACTER_MB = 20
OFFERS = 10
"""Characters that one player has waiting for the GM."""
MEGAPIXELS = 300
ARCHIVE_MB = 2_000
ARCHIVE_EXPANDED_MB = 4_000
CHANGE_MB = 64
REQUEST_MB = 1
HEIGHT = 99
"""In cells, above or below 0."""

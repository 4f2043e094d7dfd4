"""Names that the expedition's views are written in. They hold no state, so `app.render` may have them."""

from app.game.expedition.world import Lurking

__all__ = ["Lurking"]

"""The browser component that draws a film and reports gestures. It does no maths."""

from softmeans.player.assets import ROUTES
from softmeans.player.component import Gesture, Handler, play
from softmeans.player.standalone import film_page, standalone_page

__all__ = ["ROUTES", "Gesture", "Handler", "film_page", "play", "standalone_page"]

"""The browser component that draws a film and reports gestures. It does no maths."""

from softmeans.player.component import Handler, play
from softmeans.player.gesture import Gesture

__all__ = ["Gesture", "Handler", "play"]

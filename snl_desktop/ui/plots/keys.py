"""What the keys do in a plot."""

from collections.abc import Sequence

from PySide6.QtCore import QPointF, Qt

ZOOM_KEYS: dict[int, float] = {Qt.Key.Key_Plus: 0.8, Qt.Key.Key_Equal: 0.8, Qt.Key.Key_Minus: 1.25}
_STRIDES: dict[int, int] = {
    Qt.Key.Key_Left: -1,
    Qt.Key.Key_Right: 1,
    Qt.Key.Key_PageUp: -10,
    Qt.Key.Key_PageDown: 10,
}
_ENDS: dict[int, int] = {Qt.Key.Key_Home: 0, Qt.Key.Key_End: -1}


def next_stop(stops: Sequence[QPointF], now: QPointF | None, key: int) -> QPointF | None:
    """None if the key leads nowhere."""
    if not stops or key not in _STRIDES | _ENDS:
        return None
    if key in _ENDS or now is None:
        return stops[_ENDS.get(key, 0)]
    apart = [(abs(stop.x() - now.x()), abs(stop.y() - now.y())) for stop in stops]
    wanted = apart.index(min(apart)) + _STRIDES[key]
    return stops[max(0, min(wanted, len(stops) - 1))]

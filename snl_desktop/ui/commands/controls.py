"""Pause and Stop, which the Game and Simulate menus share."""

from snl_desktop.i18n import tr
from snl_desktop.ui.commands.command import Command, Context, Face


def _has_targets(ctx: Context) -> bool:
    return bool(ctx.lab.controls.targets)


def _is_paused(ctx: Context) -> bool:
    return _has_targets(ctx) and not ctx.lab.controls.moving


CONTROLS = (
    Command(
        "pause",
        tr("&Pause"),
        lambda ctx: ctx.lab.controls.pause_or_resume(),
        keys="F8",
        icon="pause",
        enabled=_has_targets,
        other_face=Face(_is_paused, tr("Resu&me"), "play"),
    ),
    Command(
        "stop",
        tr("S&top"),
        lambda ctx: ctx.lab.controls.stop(),
        keys="Ctrl+.",
        icon="stop",
        enabled=_has_targets,
    ),
)

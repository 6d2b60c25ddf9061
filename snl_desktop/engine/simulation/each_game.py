"""Each game's own length and winner, which a run only counts."""

from typing import NamedTuple

from snl_desktop.engine.runtime.batches import Steps
from snl_desktop.engine.runtime.interrupt import checkpoint, current_halt
from snl_desktop.engine.simulation import uncompiled
from snl_desktop.engine.simulation.games import Games
from snl_desktop.engine.simulation.run import GAME_CODE, TURN_LIMIT, compiled_player
from snl_desktop.game.frozen import Array
from snl_desktop.game.setup import GameSetup

GAMES_A_STEP = 4096


class GameResults(NamedTuple):
    games: range
    turns: Array  # 0 for a game that did not finish
    winners: Array  # a seat from 1; 0 if nobody got home


def game_results(
    setup: GameSetup, seed: int, games: range, max_turns: int = TURN_LIMIT
) -> Steps[GameResults]:
    is_compiled = GAME_CODE.is_ready()
    player = compiled_player(setup, max_turns) if is_compiled else uncompiled.Player(setup)
    for index in range(0, len(games), GAMES_A_STEP):
        part = games[index : index + GAMES_A_STEP]
        endings = player.endings(Games(seed, part.start, len(part), max_turns, current_halt()))
        checkpoint()
        yield GameResults(part, endings.turns, endings.winner)

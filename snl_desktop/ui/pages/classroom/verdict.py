"""What is said of the class's guess and games, in plain sentences."""

from collections.abc import Sequence

from snl_desktop.engine.analysis import no_mean_reason
from snl_desktop.engine.distribution import Distribution
from snl_desktop.game.board import Board
from snl_desktop.game.formatting import counted, listing, percent, short
from snl_desktop.studies.classroom.judging import Surprise, impossible_lengths, surprise
from snl_desktop.studies.classroom.reading import ClassGames
from snl_desktop.ui.pages.classroom.parts import units
from snl_desktop.ui.pages.classroom.piles import mean_name

MOST_LISTED = 6
RARE = 0.001


def reading_note(games: ClassGames) -> str:
    unread = [figure[:12] for figure in games.unread]
    return f"Not read as lengths: {_listed(unread, 'and')}. {games.note}" if unread else games.note


def guess_verdict(guess: float | None, board: Board, answer: Distribution) -> str:
    if guess is None:
        return ""
    if answer.mean is None:
        return f"The guess was {guess:,g}, but there is no mean: {no_mean_reason(answer)}."
    return (
        f"The guess was {guess:,g} {units(board)}; the {mean_name(board)} is {short(answer.mean)}."
    )


def class_verdict(lengths: Sequence[int], board: Board, answer: Distribution) -> tuple[str, str]:
    """On their mean, and on any that cannot be. It may take a moment."""
    doubt = ""
    if impossible := impossible_lengths(lengths, board):
        listed = _listed([f"{length:,}" for length in impossible], "or")
        doubt = (
            f"No game on this board has a length of {listed}. Was it miscounted, or played by "
            "other rules? It is still counted here."
        )
    found = surprise(lengths, answer)
    if found is None:
        return f"The board has no mean ({no_mean_reason(answer)}) to judge the class by.", doubt
    return _on_the_mean(found, lengths, board), doubt


def _on_the_mean(found: Surprise, lengths: Sequence[int], board: Board) -> str:
    mean, (low, high) = short(sum(lengths) / len(lengths)), found.usual
    side = "high" if found.is_high else "low"
    judgement = f"surprisingly {side}" if found.is_surprising else "not surprising"
    share = f"about {percent(found.chance, 0 if found.chance >= 0.1 else 1)}"
    if found.chance < RARE:
        share = f"under {percent(RARE)}"
    return (
        f"The class's mean of {mean} {units(board)} is {judgement} for "
        f"{counted(len(lengths), 'game')}: {share} of classes would get one as {side}, "
        f"and 19 in 20 get {short(low)} to {short(high)}."
    )


def _listed(items: Sequence[str], conjunction: str) -> str:
    if len(items) > MOST_LISTED + 1:
        items = [*items[:MOST_LISTED], f"{len(items) - MOST_LISTED:,} others"]
    return listing(items, conjunction)

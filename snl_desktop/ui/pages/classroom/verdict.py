"""What is said of the class's guess and games, in plain sentences."""

from collections.abc import Sequence

from snl_desktop.engine.distribution import Distribution
from snl_desktop.game.board import Board
from snl_desktop.i18n import N_, one_of, some_of, tr
from snl_desktop.studies.classroom.judging import Surprise, impossible_lengths, surprise
from snl_desktop.studies.classroom.reading import ClassGames
from snl_desktop.text.numbers import number, percent, plain, short
from snl_desktop.text.statistics import no_mean_reason
from snl_desktop.text.wording import counted, length_text
from snl_desktop.ui.widgets.speech import sentences

MOST_LISTED = 6
RARE = 0.001


def reading_note(games: ClassGames) -> str:
    unread = some_of([figure[:12] for figure in games.unread], MOST_LISTED)
    return sentences(
        tr("Not read as lengths: {unread}.", unread=unread) if unread else "", games.note
    )


def guess_verdict(guess: float | None, board: Board, answer: Distribution) -> str:
    if guess is None:
        return ""
    guessed = length_text(board.rules, guess, plain(guess))
    if answer.mean is None:
        return tr(
            "The guess was {guessed}, but there is no mean: {reason}.",
            guessed=guessed,
            reason=no_mean_reason(answer),
        )
    mean = short(answer.mean)
    if answer.exact:
        return tr("The guess was {guessed}; the exact mean is {mean}.", guessed=guessed, mean=mean)
    return tr("The guess was {guessed}; the estimated mean is {mean}.", guessed=guessed, mean=mean)


def class_verdict(lengths: Sequence[int], board: Board, answer: Distribution) -> tuple[str, str]:
    """Judge their mean, and point out any that cannot be. It may take a moment."""
    doubt = ""
    if impossible := [number(length) for length in impossible_lengths(lengths, board)]:
        listed = (
            some_of(impossible, MOST_LISTED) if impossible[MOST_LISTED:] else one_of(impossible)
        )
        doubt = tr(
            "No game on this board has a length of {listed}. Was it miscounted, or played "
            "by other rules? It is still counted here.",
            listed=listed,
        )
    found = surprise(lengths, answer)
    if found is None:
        reason = no_mean_reason(answer)
        return tr("The board has no mean ({reason}) to judge the class by.", reason=reason), doubt
    return _on_the_mean(found, lengths, board), doubt


def _on_the_mean(found: Surprise, lengths: Sequence[int], board: Board) -> str:
    mean = length_text(board.rules, sum(lengths) / len(lengths))
    games = counted(len(lengths), "game")
    judgement = N_("The class's mean of {mean} is surprisingly low for {games}.")
    chance = N_("{share} of classes would get one as low, and 19 in 20 get {low} to {high}.")
    if found.is_high:
        judgement = N_("The class's mean of {mean} is surprisingly high for {games}.")
        chance = N_("{share} of classes would get one as high, and 19 in 20 get {low} to {high}.")
    if not found.is_surprising:
        judgement = N_("The class's mean of {mean} is not surprising for {games}.")
    share = tr("About {share}", share=percent(found.chance, 0 if found.chance >= 0.1 else 1))
    if found.chance < RARE:
        share = tr("Under {share}", share=percent(RARE))
    low, high = map(short, found.usual)
    return sentences(
        tr(judgement, mean=mean, games=games), tr(chance, share=share, low=low, high=high)
    )

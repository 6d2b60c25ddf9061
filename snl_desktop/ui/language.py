"""Chooses the window's language. That comes first, since `ui/` is translated as it loads."""

from PySide6.QtCore import QCoreApplication, QLibraryInfo, QLocale, QTranslator

from snl_desktop.i18n import Marks, language, languages, nearest_language, set_language
from snl_desktop.ui.state.storage import load_settings


def choose_language() -> None:
    """Numbers follow the system too, unless a language other than its own was chosen."""
    system, chosen = QLocale.system(), load_settings().language
    own = nearest_language(system.uiLanguages())
    if chosen in languages() and chosen != own:
        set_language(chosen)
    else:
        set_language(own, _marks_of(system))


def _marks_of(locale: QLocale) -> Marks:
    decimal, group = locale.decimalPoint(), locale.groupSeparator()
    if decimal not in (".", ","):  # it has digits of its own
        return Marks()
    return Marks(decimal, group, in_lakhs=locale.toString(10**5).find(group) == 1)


def translate_qt(app: QCoreApplication) -> None:
    """Give Qt's own dialogs and menus the language, where it has that."""
    translator = QTranslator(app)
    folder = QLibraryInfo.path(QLibraryInfo.LibraryPath.TranslationsPath)
    if translator.load(f"qtbase_{language()}", folder):
        app.installTranslator(translator)

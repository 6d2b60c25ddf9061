"""Dresses the application: light, dark or as the system is, and in larger text for the back row."""

from dataclasses import asdict
from functools import cache

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtGui import QColor, QFont, QPalette
from PySide6.QtWidgets import QApplication, QLayout, QMainWindow, QWidget

from snl_desktop.art.theme import DARK, LIGHT, Theme, color
from snl_desktop.resource_files import resource

_SCHEMES = {
    "system": Qt.ColorScheme.Unknown,
    "light": Qt.ColorScheme.Light,
    "dark": Qt.ColorScheme.Dark,
}
THEME_CHOICES = tuple(_SCHEMES)

_STYLE = """
QToolBar {{ border: none; background: {window}; padding: 2px 6px; spacing: 3px; }}
QToolBar::separator {{ background: {line}; width: 1px; margin: 6px 5px; }}
QToolButton {{ border: 1px solid transparent; border-radius: 6px; padding: 4px 5px; }}
QToolButton[outlined="true"] {{ border-color: {line}; padding: 2px 5px; }}
QToolButton:hover {{ background: {raised}; }}
QToolButton:pressed, QToolButton:checked {{ background: {line}; }}
QToolButton#qt_toolbar_ext_button {{ padding: 0; }}
QCheckBox::indicator:unchecked, QListView::indicator:unchecked,
QTreeView::indicator:unchecked {{ width: 12px; height: 12px;
    border: 1px solid {muted}; border-radius: 2px; background: {card}; }}
QCheckBox::indicator:checked {{ width: 12px; height: 12px; image: url("{tick}");
    border: 1px solid {accent}; border-radius: 2px; background: {card}; }}
QCheckBox::indicator:disabled {{ border-color: {line}; }}
QToolButton::menu-indicator {{ image: none; }}
QPushButton {{ background: {raised}; border: 1px solid {line}; border-radius: 6px;
    padding: 4px 12px; }}
QPushButton:hover, QPushButton:focus, QToolButton:focus {{ border-color: {accent}; }}
QPushButton:pressed {{ background: {line}; }}
*[primary="true"], *[primary="true"]:hover {{ background: {accent}; color: {on_accent};
    border-color: {accent}; padding: 4px 10px; }}
*[primary="true"]:focus {{ border-color: {text}; }}
*[primary="true"]:disabled {{ background: {raised}; color: {muted}; border-color: {line}; }}
QLineEdit, QAbstractSpinBox, QComboBox {{ background: {card}; border: 1px solid {field_edge};
    border-radius: 5px; padding: 2px 4px; }}
QAbstractItemView QLineEdit {{ border-radius: 0; padding: 0; }}
QComboBox {{ padding-left: 6px; combobox-popup: 0; }}
QLineEdit:focus, QAbstractSpinBox:focus, QComboBox:focus, QComboBox:hover {{
    border-color: {accent}; }}
QLineEdit:disabled, QAbstractSpinBox:disabled, QComboBox:disabled {{ background: transparent;
    border-color: {raised}; }}
QComboBox::drop-down {{ border: none; width: 20px; }}
QAbstractSpinBox::up-button, QAbstractSpinBox::down-button {{ border: none; width: 18px; }}
QComboBox::down-arrow, QAbstractSpinBox::down-arrow {{ image: url("{down}"); }}
QAbstractSpinBox::up-arrow {{ image: url("{up}"); }}
QComboBox::down-arrow:disabled {{ image: none; }}
QComboBox QListView {{ border: 1px solid {field_edge}; }}
QFrame[card="true"] {{ background: {card}; border: 1px solid {line}; border-radius: 8px; }}
QLabel[tone="muted"] {{ color: {muted}; }}
QLabel[tone="danger"] {{ color: {danger}; }}
QTabBar::tab {{ padding: 6px 9px; color: {muted}; border-bottom: 2px solid transparent; }}
QTabBar::tab:hover {{ color: {text}; }}
QTabBar[shut="false"]::tab:selected {{ color: {text}; border-color: {accent}; }}
QTabBar::tab:selected:focus {{ background: {raised}; }}
QTableView, QListView, QTreeView, QTextBrowser {{ border: none; background: {card}; }}
QHeaderView, QHeaderView::section {{ background: {card}; color: {muted}; border: none; }}
QHeaderView::section {{ border-bottom: 1px solid {line}; padding: 1px 4px; }}
QScrollBar {{ background: transparent; }}
QScrollBar:vertical {{ width: 12px; }}
QScrollBar:horizontal {{ height: 12px; }}
QScrollBar::handle {{ background: {field_edge}; border-radius: 4px; margin: 2px; }}
QScrollBar::handle:vertical {{ min-height: 28px; }}
QScrollBar::handle:horizontal {{ min-width: 28px; }}
QScrollBar::handle:hover {{ background: {muted}; }}
QScrollBar::add-line, QScrollBar::sub-line {{ width: 0; height: 0; }}
QScrollBar::add-page, QScrollBar::sub-page {{ background: none; }}
QProgressBar {{ background: {line}; border: none; border-radius: 3px; max-height: 6px; }}
QProgressBar::chunk {{ background: {accent}; border-radius: 3px; }}
QStatusBar::item {{ border: none; }}
QSplitter::handle {{ background: transparent; }}
QToolTip {{ background: {card}; color: {text}; border: 1px solid {line}; padding: 3px; }}
"""
TEXT_SIZES = (100, 120, 140)  # per cent; the largest still fits 1280x720


class ThemeManager(QObject):
    changed = Signal()

    def __init__(self, app: QApplication) -> None:
        super().__init__(app)
        self.choice = ""  # one of THEME_CHOICES, once a window has opened
        self.theme = LIGHT
        self._app = app
        self._style_sheet = ""
        app.setStyle("Fusion")
        app.styleHints().colorSchemeChanged.connect(self._follow)

    def choose(self, choice: str) -> None:
        self.choice = choice
        self._app.styleHints().setColorScheme(_SCHEMES[choice])  # for title bars and pickers
        self._follow(self._app.styleHints().colorScheme())

    def _follow(self, system: Qt.ColorScheme) -> None:
        dark = system == Qt.ColorScheme.Dark if self.choice == "system" else self.choice == "dark"
        theme = DARK if dark else LIGHT
        if theme is not self.theme or not self._style_sheet:
            self.theme, self._style_sheet = theme, _style_sheet(theme)
            self._app.setPalette(_palette(theme))
            self.restyle()
        self.changed.emit()

    def dress(self, window: QWidget) -> None:
        """Give a window the style sheet, once it has its parts.

        Were it the application's, a widget would be styled again each time that it got a parent.
        """
        window.setStyleSheet(self._style_sheet)

    def restyle(self) -> None:
        for window in self._app.topLevelWidgets():
            if isinstance(window, QMainWindow):
                self.dress(window)


def application() -> QApplication:
    app = QApplication.instance()
    assert isinstance(app, QApplication)
    return app


@cache
def theme_manager() -> ThemeManager:
    return ThemeManager(application())


def current_theme() -> Theme:
    return theme_manager().theme


def _style_sheet(theme: Theme) -> str:
    images = {name: resource(f"controls/{name}.svg").as_posix() for name in ("up", "down", "tick")}
    field_edge = color(theme.muted, 140).name(QColor.NameFormat.HexArgb)
    return _STYLE.format(**asdict(theme), **images, field_edge=field_edge)


def _palette(theme: Theme) -> QPalette:
    palette, role = QPalette(QColor(theme.raised), QColor(theme.window)), QPalette.ColorRole
    texts = role.WindowText, role.Text, role.ButtonText
    for roles, name in (
        (texts, theme.text),
        ((role.Base,), theme.card),
        ((role.AlternateBase,), theme.window),
        ((role.Highlight, role.Link, role.Accent), theme.accent),
        ((role.HighlightedText,), theme.on_accent),
        ((role.PlaceholderText,), theme.muted),
    ):
        for each in roles:
            palette.setColor(each, QColor(name))
    for each in texts:
        palette.setColor(QPalette.ColorGroup.Disabled, each, color(theme.muted, 150))
    return palette


class TextSize:
    def __init__(self) -> None:
        self.percent = TEXT_SIZES[0]
        self.usual_font = application().font()

    def choose(self, percent: int) -> None:
        if percent == self.percent or percent not in TEXT_SIZES:
            return
        app, growth, self.percent = application(), percent / self.percent, percent
        own_fonts = [
            (widget, widget.font())
            for widget in app.allWidgets()
            if widget.testAttribute(Qt.WidgetAttribute.WA_SetFont)
        ]
        app.setFont(_scaled(self.usual_font, percent / 100))
        theme_manager().restyle()  # or styled widgets would keep the font that they have
        for widget, font in own_fonts:
            widget.setFont(_scaled(font, growth))

    def step(self, steps: int) -> None:
        index = TEXT_SIZES.index(self.percent) + steps
        self.choose(TEXT_SIZES[max(0, min(index, len(TEXT_SIZES) - 1))])


@cache
def text_size() -> TextSize:
    return TextSize()


def _scaled(font: QFont, factor: float) -> QFont:
    scaled = QFont(font)
    if font.pointSizeF() > 0:
        scaled.setPointSizeF(font.pointSizeF() * factor)
    else:
        scaled.setPixelSize(round(font.pixelSize() * factor))
    return scaled


def fit_lettering(bar: QWidget, width: int) -> None:
    """Give a bar the largest text that fits, up to the size that was chosen."""
    for percent in range(text_size().percent, 70, -10):
        font = _scaled(text_size().usual_font, percent / 100)
        size = f"{font.pointSizeF()}pt" if font.pointSizeF() > 0 else f"{font.pixelSize()}px"
        if bar.styleSheet() != (sheet := f"* {{ font-size: {size}; }}"):
            bar.setStyleSheet(sheet)
            for layout in bar.findChildren(QLayout):
                layout.invalidate()
        if bar.sizeHint().width() <= width:
            break

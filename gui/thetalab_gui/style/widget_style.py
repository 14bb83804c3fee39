"""Dressing Qt's own widgets in the theme."""

from PySide6.QtGui import QColor, QPalette
from PySide6.QtWidgets import QApplication, QWidget

from thetalab_gui.style.theme import BODY, Theme


def style_application(theme: Theme) -> None:
    colours, roles = theme.colours, QPalette.ColorRole
    palette = QPalette(QColor(colours.window), QColor(colours.window))
    for colour, uses in (
        (colours.text, (roles.WindowText, roles.Text, roles.ButtonText, roles.ToolTipText)),
        (colours.paper, (roles.Base, roles.ToolTipBase, roles.HighlightedText)),
        (colours.window, (roles.AlternateBase,)),
        (colours.hypothesis, (roles.Highlight, roles.Accent, roles.Link)),
        (colours.border, (roles.Mid,)),
        (colours.quiet, (roles.PlaceholderText,)),
    ):
        for use in uses:
            palette.setColor(use, QColor(colour))
    for use in (roles.WindowText, roles.Text, roles.ButtonText):
        palette.setColor(QPalette.ColorGroup.Disabled, use, QColor(colours.rule))
    QApplication.setPalette(palette)
    # A menu lies over panels of the same colour, and on a dark ground its edge and shadow do not show.
    menus = QPalette(palette)
    menus.setColor(roles.Base, QColor(colours.border if theme.dark else colours.paper))
    QApplication.setPalette(menus, "QMenu")  # type: ignore[arg-type]  # the stub wrongly wants bytes
    QApplication.setFont(theme.font(BODY))


def style_button(button: QWidget, theme: Theme, flat: bool = False) -> None:
    """Style sheets go on buttons alone: they slow down every widget that they reach."""
    colours, px = theme.colours, theme.px
    button.setFont(theme.font(BODY))
    button.setStyleSheet(
        f"""
        QToolButton {{
            color: {colours.text}; background: {"transparent" if flat else colours.paper};
            border: 1px solid {"transparent" if flat else colours.border}; border-radius: {px(5)}px;
            padding: {0 if flat else px(3)}px {0 if flat else px(5)}px;
        }}
        QToolButton:hover {{ border-color: {colours.hypothesis}; }}
        QToolButton:pressed {{ background: {colours.border}; }}
        QToolButton[primary="true"] {{ color: {colours.hypothesis}; border-color: {colours.hypothesis}; }}
        QToolButton:checked {{ color: {colours.paper}; background: {colours.hypothesis}; }}
        QToolButton:disabled {{ color: {colours.rule}; background: none; border-color: {colours.border}; }}
        QToolButton:focus {{ border: {px(2)}px solid {colours.text}; }}
        QToolButton::menu-indicator {{ image: none; }}
        """
    )

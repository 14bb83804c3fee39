"""The theme's colours and font, applied to Qt's own widgets."""

from PySide6.QtGui import QColor, QPalette
from PySide6.QtWidgets import QApplication

from thetalab_gui.style.theme import BODY, Theme, tint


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
    palette.setColor(QPalette.ColorGroup.Disabled, roles.Base, QColor(colours.window))
    for use in (roles.WindowText, roles.Text, roles.ButtonText, roles.PlaceholderText):
        palette.setColor(QPalette.ColorGroup.Disabled, use, tint(colours.rule, 0.6))
    QApplication.setPalette(palette)
    # A menu lies over panels of the same colour, and on a dark ground its edge and shadow do not show.
    menus = QPalette(palette)
    menus.setColor(roles.Base, QColor(colours.border if theme.dark else colours.paper))
    QApplication.setPalette(menus, "QMenu")  # type: ignore[arg-type]  # the stub wrongly wants bytes
    QApplication.setFont(theme.font(BODY))

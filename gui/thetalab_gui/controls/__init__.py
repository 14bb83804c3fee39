"""The sliders, fields, buttons and readouts round the panels."""

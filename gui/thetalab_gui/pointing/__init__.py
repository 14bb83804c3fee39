"""The pen, the eraser, the laser and the spotlight, and input by finger."""

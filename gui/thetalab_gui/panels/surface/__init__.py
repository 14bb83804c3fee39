"""The panels of J over both parameters: the contours and the 3D surface."""

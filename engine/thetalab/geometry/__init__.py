"""The shapes that plots draw: view rectangles, contours, the 3D mesh and thinned paths."""

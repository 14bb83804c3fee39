"""The formulas of the lecture, written as they stand on the blackboard."""

"""The formulas of the lecture as plain code: the hypothesis, the cost, its gradient and descent."""

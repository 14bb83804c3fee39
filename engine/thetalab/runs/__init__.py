"""One run of gradient descent: its settings, its learning rate, its steps and how it ends."""

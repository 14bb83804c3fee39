"""What a student does alone: answering questions, practising, and comparing their own run."""

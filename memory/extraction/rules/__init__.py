"""What is worth keeping in a clause. The rules know classes of words, and no one language."""

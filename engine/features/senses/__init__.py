"""What becomes of the senses' readings."""

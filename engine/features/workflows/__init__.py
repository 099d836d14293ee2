"""How a person likes things done."""

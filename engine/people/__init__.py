"""Several people: accounts, credentials, and what they share on purpose."""

"""What is built on memory and context. Each feature imports only those before it in pyproject.toml."""

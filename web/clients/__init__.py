"""Routes for other programs: chat completions, the JSON API and MCP. Each needs a bearer token."""

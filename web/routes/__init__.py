"""Routes: each reads its input, makes an engine call and renders a page or fragment."""

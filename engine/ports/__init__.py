"""What the engine needs from the world, as protocols that adapters implement."""

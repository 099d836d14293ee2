"""Many people chatting at once with one real server, each watching for the others' secret words."""

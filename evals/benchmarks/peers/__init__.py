"""Other ways to search a history, behind one interface. `catalogue.open_peer` is the way in."""

"""Model-written sittings of work, whose questions say what each prompt `holds` and `lacks`."""

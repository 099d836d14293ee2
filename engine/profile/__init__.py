"""The profile: the few facts about a person that stand in every prompt."""

"""Insights: patterns in what a person says, inferred from three or more days."""

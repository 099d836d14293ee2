"""The labels that the reader is fitted on, the fitting, and its measurement."""

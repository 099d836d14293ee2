"""Requests to retell a subject, and look-alikes. They are model-written, without sight of any benchmark."""

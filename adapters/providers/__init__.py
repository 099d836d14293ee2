"""Language-model servers behind the provider port."""

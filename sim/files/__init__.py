"""Schemas, TOML in and out, recordings and importers."""

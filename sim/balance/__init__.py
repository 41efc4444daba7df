"""Batches, statistics, comparisons and the report."""

"""Shipped maps and scenarios."""

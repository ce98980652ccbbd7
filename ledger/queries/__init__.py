"""Typed answers to questions about a campaign. Nothing here draws or writes."""

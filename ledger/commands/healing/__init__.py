"""Healing by others."""

"""The games' rules, as docs/rules.md states them."""

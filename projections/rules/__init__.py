"""The games' rules, a file for each section of docs/rules.md."""

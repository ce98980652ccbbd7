"""What all commands stand on: the click tree, its values and the open campaign."""

"""The command language. One click tree serves the shell, notes files, the prompt and Python."""

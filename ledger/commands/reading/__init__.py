"""Reading the story back."""

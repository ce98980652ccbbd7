"""What happens in a fight."""

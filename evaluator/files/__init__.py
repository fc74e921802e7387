"""The one door to files: reading, listing and walking, whatever holds them."""

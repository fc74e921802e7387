"""What a version asks of the values, roles and arguments that it is deployed with."""

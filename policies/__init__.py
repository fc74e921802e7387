"""The built-in pack: rules, profiles, conventions and their schemas. Data only."""

"""`opvitals learn`: from a chart to what it does with its values. docs/development.md explains the method."""

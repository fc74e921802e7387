"""From documents to what they deploy: objects and Helm releases. One module per input form."""

"""From experiments on one template to the value specs of its containers."""

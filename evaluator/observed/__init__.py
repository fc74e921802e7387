"""Reads what a cluster shows of its containers. It knows nothing of the files that deploy them."""

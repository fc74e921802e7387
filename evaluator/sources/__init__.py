"""From documents to what they deploy. One module for each input form; collect.py lists them."""

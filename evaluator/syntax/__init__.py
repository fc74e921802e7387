"""From bytes to documents: plain data, with positions kept apart."""

"""From documents to what they deploy. collect.py is the stage, and forms.py lists a module for each input form."""

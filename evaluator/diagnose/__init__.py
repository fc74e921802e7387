"""From a log to the rules whose symptoms it shows, and to the controller that it is about."""

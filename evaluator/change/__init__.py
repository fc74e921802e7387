"""--since: two scans and a comparison."""

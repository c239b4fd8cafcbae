"""Results as rows in files, and as an HTML view."""

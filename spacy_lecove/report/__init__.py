"""Writers and the HTML view."""

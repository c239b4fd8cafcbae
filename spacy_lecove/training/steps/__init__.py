"""One function a step: each reads the configuration and calls the code that does the work."""

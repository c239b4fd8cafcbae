"""A model folder at work on plain text: what the components and the commands share."""

"""The spaCy components, and what they store on a Doc."""

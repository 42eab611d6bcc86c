"""The views, forms and templates of each feature. A view parses a request and calls a service."""

"""The running server: HTTP, its threads and its background processes."""
